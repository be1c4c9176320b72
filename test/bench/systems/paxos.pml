/* Single-decree Paxos: two proposers, each with a ballot of its own, and N acceptors. A learner
   checks that no two values are ever chosen. */
#ifndef N
#define N 3
#endif
#ifndef K
#define K 2
#endif
#include "each.pml"

mtype = { prepare, accept };
chan down[2 * N] = [K] of { mtype, bit };
chan up[2 * N] = [K] of { byte, bit };
chan learn[N] = [K] of { byte, bit };

#define CLAIM(a) chan to##a = down[p * N + a]; chan from##a = up[p * N + a]; xs to##a; xr from##a;
#define PREPARE(a) to##a!prepare, 0;
#define ACCEPT(a) to##a!accept, value;
inline propose() { EACH(ACCEPT) highest = 0; value = 0 }
#define HEAR(a) \
  :: atomic { \
       from##a?voted, old -> \
       if \
       :: 2 * promises <= N -> \
          if :: voted > highest -> highest = voted; value = old :: else fi; \
          promises++; \
          if :: 2 * promises > N -> propose() :: else fi \
       :: else \
       fi; \
       voted = 0; old = 0 \
     }

active [2] proctype Proposer() {
  byte p = _pid, promises, highest, voted;
  bit value = _pid, old;
  EACH(CLAIM)
  atomic { EACH(PREPARE) skip };
end:
  do EACH(HEAR) od
}

#define SERVE(p) \
  :: atomic { \
       from##p?prepare, _ -> \
       if :: p + 1 > promised -> promised = p + 1; to##p!voted, value :: else fi \
     } \
  :: atomic { \
       from##p?accept, proposed -> \
       if \
       :: p + 1 >= promised -> promised = p + 1; voted = p + 1; value = proposed; out!voted, value \
       :: else \
       fi; \
       proposed = 0 \
     }

active [N] proctype Acceptor() {
  byte promised, voted;
  bit value, proposed;
  chan from0 = down[_pid % N], from1 = down[N + _pid % N];
  chan to0 = up[_pid % N], to1 = up[N + _pid % N], out = learn[_pid % N];
  xr from0, from1;
  xs to0, to1, out;
end:
  do SERVE(0) SERVE(1) od
}

#define OWN(a) chan from##a = learn[a]; xr from##a;
#define LEARN(a) \
  :: atomic { \
       from##a?ballot, value -> \
       votes[ballot - 1]++; \
       if \
       :: 2 * votes[ballot - 1] > N -> assert(chosen == 2 || chosen == value); chosen = value \
       :: else \
       fi; \
       ballot = 0; value = 0 \
     }

active proctype Learner() {
  byte votes[2], chosen = 2, ballot;
  bit value;
  EACH(OWN)
end:
  do EACH(LEARN) od
}
