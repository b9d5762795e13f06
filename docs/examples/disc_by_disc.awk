#!/usr/bin/awk -f
# An external solver for Hanoi with the complete move graph. It reads the instance and prints a plan:
#
#   pegwise compare -n 6 --external 'example=docs/examples/disc_by_disc.awk {instance}'
#
# It puts the discs in place one at a time, largest first. That is optimal for towers on three pegs only.

# The instance has one key to a line. States are words, largest disc first.
BEGIN { FS = "\"" }
NF > 3 { option[$2] = $4 }
$2 == "discs" { discs = substr($3, 2) + 0 }

function bring(disc, target,    spare, smaller) {
  if (peg[disc] == target) return
  spare = "ABC"
  gsub("[" peg[disc] target "]", "", spare)
  for (smaller = disc - 1; smaller > 0; smaller--) bring(smaller, substr(spare, 1, 1))
  print "Move disc", disc, "from", peg[disc], "to", target
  peg[disc] = target
}

END {
  if (option["puzzle"] != "hanoi" || option["graph"] != "complete") {
    print "this example needs hanoi with the complete graph" > "/dev/stderr"
    exit 1
  }
  for (disc = discs; disc > 0; disc--) peg[disc] = substr(option["from"], discs - disc + 1, 1)
  for (disc = discs; disc > 0; disc--) bring(disc, substr(option["to"], discs - disc + 1, 1))
}
