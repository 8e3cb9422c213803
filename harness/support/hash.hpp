// SHA-256 hashes, written as 64 hexadecimal digits, and keys that are built from them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/content.hpp"

namespace gauntlet::inline support {

std::string sha256(std::string_view bytes);
std::string sha256(ByteSource& source);
// Returns 128 random bits that nobody can guess, as 32 hexadecimal digits.
std::string random_token();

// Hashes a sequence of fields so that no two different sequences give the same bytes.
class Key {
 public:
  Key& add(std::string_view field);
  Key& add_number(double field);

  template <typename Range>
  Key& add_all(const Range& fields) {
    add_number(static_cast<double>(std::size(fields)));
    for (const auto& field : fields) add(std::string(field));
    return *this;
  }

  std::string hex() const { return sha256(fields_); }
  // The hash's first 63 bits.
  std::uint64_t number() const;

 private:
  std::string fields_;
};

}  // namespace gauntlet::inline support
