// Descriptions that use every part of the syntax, for the tests of this module.
#pragma once

#include <string>
#include <vector>

#include "description/description.hpp"

namespace gauntlet::description {

inline const Bounds kSampleBounds = {{"max_n", "12"}, {"big", "1e18"}};

inline std::vector<std::string> sample_descriptions() {
  return {
      "n: 0..max_n, k: 0..n\na[n]: -big..big\nb[k]: 1..max_n distinct sorted",
      "t: 1..9\nrepeat t times:\n  n: 1..max_n, m: 1..max_n\n  a[n][m]: 0..9\nrequire sum(n * m) "
      "<= 30",
      "h: 0..23 padded 2 ~ \":\" ~ m: 0..59 padded 2\nx: decimal -1.5..2 places 0..3",
      "repeat 0..9 times:\n  name: word 1..6 of \"a-c\" starting \"A-Z\" distinct, id: 1..20 "
      "descending",
      "n: 1..9\nw[n]: word 1..4 of \"ab\" sorted distinct\nline: text 0..9 of \"a .\"\nblank line",
      "a[0..9]: -2..2, \"0\"\nb[1..5]: one of \"no\" \"none\" separated by \", \"",
      "n: 1..max_n\np: permutation of 0..n-1\nboss: parents on 1..n\nl: 1..n, r: l..n",
      "n: 1..max_n\ncolour[n]: 1..3\nedges: tree on 1..n directed, w: 1..9 distinct",
      "n: 1..8, m: 0..99\nedges[m]: graph on 0..n-1 simple connected, w: decimal 0..1 places 2",
      "m: 0..20, n: 1..8\nedges[m]: graph on 1..n directed acyclic simple",
      "n: 1..8\nedges[0..9]: graph on 1..n acyclic ordered",
      "h: 1..9, w: 1..9\ngrid[h][w]: squares \".#SE*\" with 1 \"S\" with 1 \"E\" with 0..2 \"*\" "
      "path \"S\" to \"E\" avoiding \"#\"",
      "n: 3..9\ngrid[n][n]: squares \"01x\" spaced border \"1\" with 1 \"x\"",
      "n: 1..9\ngrid[n][n]: squares \".#\" path first to last avoiding \"#\"",
      "q: 1..30\nrepeat q times:\n  one of:\n    push: \"push\", x: 1..9\n    pop: \"pop\"\n"
      "    \"add\"\n      x: 1..9\n  require count(pop) <= count(push)",
      "repeat 1..5 times as sets until \"0 0\":\n  n: 0..3, k: 0..n\n  s: word n of \"()\"",
      "spacing free\nno final newline\nn: 2..max_n\nrequire n % 2 == 0\nrepeat n times:\n"
      "  x: 1..99 sorted distinct\nrest: text 0..5",
      "spacing loose\na: 1..9, b: 1..9, c: 2..18\nrequire a != b and c == a + b",
  };
}

}  // namespace gauntlet::description
