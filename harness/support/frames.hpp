// Stores several byte strings in one stream. Each is a frame: a 64-bit size, then that many bytes.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::inline support {

inline void append_frame(std::string& stream, std::string_view bytes) {
  const std::uint64_t size = bytes.size();
  stream.append(reinterpret_cast<const char*>(&size), sizeof size).append(bytes);
}

// A frame that was cut short is left out.
inline std::vector<std::string> frames_of(std::string_view stream) {
  std::vector<std::string> frames;
  for (std::uint64_t size = 0; stream.size() >= sizeof size; stream.remove_prefix(size)) {
    std::memcpy(&size, stream.data(), sizeof size);
    stream.remove_prefix(sizeof size);
    if (size > stream.size()) break;
    frames.emplace_back(stream.substr(0, size));
  }
  return frames;
}

}  // namespace gauntlet::inline support
