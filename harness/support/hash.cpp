#include "support/hash.hpp"

// OpenSSL's older interface is used, because the newer EVP interface loads providers and a
// configuration file at every start.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <fmt/core.h>
#include <openssl/sha.h>

namespace gauntlet::inline support {

std::string sha256(ByteSource& source) {
  SHA256_CTX state;
  SHA256_Init(&state);
  for_each_chunk(
      source, [&](std::string_view chunk) { SHA256_Update(&state, chunk.data(), chunk.size()); });
  unsigned char digest[SHA256_DIGEST_LENGTH];
  SHA256_Final(digest, &state);
  std::string hex;
  hex.reserve(2 * sizeof digest);
  for (const unsigned char byte : digest) {
    hex += "0123456789abcdef"[byte >> 4];
    hex += "0123456789abcdef"[byte & 15];
  }
  return hex;
}

std::string sha256(std::string_view bytes) {
  TextSource source(bytes);
  return sha256(source);
}

std::string random_token() {
  FileSource entropy("/dev/urandom");
  return sha256(read_all(entropy, 32)).substr(0, 32);
}

Key& Key::add(std::string_view field) {
  fields_ += std::to_string(field.size());
  fields_ += ':';
  fields_ += field;
  return *this;
}

Key& Key::add_number(double field) { return add(fmt::format("{:.17g}", field)); }

std::uint64_t Key::number() const { return std::stoull(hex().substr(0, 16), nullptr, 16) >> 1; }

}  // namespace gauntlet::inline support
