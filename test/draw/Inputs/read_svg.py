"""Parses an SVG file, and prints its words and the kinds of its shapes, one to a line."""

import sys
from xml.etree import ElementTree

for element in ElementTree.parse(sys.argv[1]).iter():
    tag = element.tag.partition("}")[2]
    if tag == "text":
        print(f"'{element.text}'", element.get("direction", ""))
    elif element.get("class") == "message":
        levels = [int(point.split()[1]) for point in element.attrib["d"][1:].split("L")]
        slope = levels[-1] - levels[0]
        print("level" if slope == 0 else "downward" if slope > 0 else "upward",
              "ordering" if "stroke-dasharray" in element.attrib else "line")
    else:
        print(element.get("class", tag))
