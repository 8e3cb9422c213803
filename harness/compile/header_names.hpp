// Which names the standard headers of C++ declare, as the compiler's own preprocessor shows.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::compile {

// It answers one question: could a program notice that it was given more headers than it included?
// It could if it uses a name that one of the other headers declares. The name may then be found
// where it was missing, clash with the program's own, or gain an overload. The operators and `swap`
// of those headers need no check, because each takes a type that has a name there.
class HeaderNames {
 public:
  // Reads what `g++ -E -dD -dI` prints for a file that includes the headers. The header
  // `left_out` counts as one that no other includes.
  explicit HeaderNames(std::string_view preprocessed, const std::string& left_out = "");

  // Whether `code`, which follows the #include lines of `included`, could notice the other headers.
  // In doubt, it could.
  bool could_notice_others(const std::vector<std::string>& included, std::string_view code) const;

 private:
  class Reader;
  using Names = std::set<std::string, std::less<>>;
  struct Header {
    Names includes;
    Names names;  // its macros, and what it declares outside classes and functions
  };

  std::map<std::string, Header> headers_;  // by the name in #include, such as bits/stl_map.h
};

// The #include lines at the top of a source whose order cannot matter, and the text after them.
struct LeadingIncludes {
  std::vector<std::string> headers;
  std::string_view rest;
};
LeadingIncludes leading_includes(std::string_view source);

}  // namespace gauntlet::compile
