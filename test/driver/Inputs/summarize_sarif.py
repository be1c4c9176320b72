"""Prints a line for each notification, result, related location and step of a SARIF log."""

import json
import sys


def describe(location, message):
    place = location["physicalLocation"]
    region = "{startLine}:{startColumn}-{endLine}:{endColumn}".format(**place["region"])
    return f"at {place['artifactLocation']['uri']}:{region}: {message['text']}"


with open(sys.argv[1], encoding="utf-8") as file:
    [run] = json.load(file)["runs"]
sys.stdout.reconfigure(encoding="utf-8")

[invocation] = run["invocations"]
print(f"exit {invocation['exitCode']},",
      "successful" if invocation["executionSuccessful"] else "unsuccessful")
for each in invocation["toolExecutionNotifications"]:
    print(f"{each['level']} {each['descriptor']['id']}: {each['message']['text']}")
for result in run["results"]:
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["id"] == result["ruleId"] and rule["help"]["text"]
    print(result["level"], rule["id"], describe(result["locations"][0], result["message"]))
    for note in result.get("relatedLocations", []):
        print("  note", describe(note, note["message"]))
    for flow in result.get("codeFlows", []):
        for step in flow["threadFlows"][0]["locations"]:
            print("  step", step["executionOrder"],
                  describe(step["location"], step["location"]["message"]))
