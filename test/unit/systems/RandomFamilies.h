// Random systems `S` that treat the members of their families alike, or nearly so.

#pragma once

#include <cstdint>
#include <string>

namespace parley::test {

/// A hub, and a family `W` whose members each begin with the code `opening`.
std::string randomHub(uint64_t seed, unsigned members, const std::string &opening = "");
/// Three members that wait for, and assign to, shared variables that hold or take an index.
std::string randomAwaiters(uint64_t seed);
/// Three clients and three servers, which keep and pass on the indexes of both families.
std::string randomClientsAndServers(uint64_t seed);

} // namespace parley::test
