// Messages over a sequenced-packet socket: a fixed header, text, and up to two descriptors.
#pragma once

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/fd.hpp"

namespace gauntlet::exec {

template <typename Header>
struct Message {
  Header header;
  std::string text;
  std::array<Fd, 2> descriptors;
};

inline constexpr std::size_t kLongestMessage = 128 << 10;

// False if the other end has gone.
template <typename Header>
bool send_message(int socket, Header header, std::string text = {},
                  std::initializer_list<int> descriptors = {}) {
  iovec parts[] = {{&header, sizeof header}, {text.data(), text.size()}};
  alignas(cmsghdr) char control[CMSG_SPACE(2 * sizeof(int))] = {};
  msghdr message{};
  message.msg_iov = parts;
  message.msg_iovlen = 2;
  if (const std::size_t size = descriptors.size() * sizeof(int); size > 0) {
    message.msg_control = control;
    message.msg_controllen = CMSG_SPACE(size);
    cmsghdr* const rights = CMSG_FIRSTHDR(&message);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(size);
    std::memcpy(CMSG_DATA(rights), descriptors.begin(), size);
  }
  while (::sendmsg(socket, &message, MSG_NOSIGNAL) < 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

// Nothing if the other end has gone.
template <typename Header>
std::optional<Message<Header>> receive_message(int socket) {
  Message<Header> received;
  char text[kLongestMessage];
  iovec parts[] = {{&received.header, sizeof(Header)}, {text, sizeof text}};
  alignas(cmsghdr) char control[CMSG_SPACE(2 * sizeof(int))];
  msghdr message{};
  message.msg_iov = parts;
  message.msg_iovlen = 2;
  message.msg_control = control;
  message.msg_controllen = sizeof control;
  ssize_t size = 0;
  do {
    size = ::recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
  } while (size < 0 && errno == EINTR);
  if (size < static_cast<ssize_t>(sizeof(Header))) return std::nullopt;

  if (const cmsghdr* const rights = CMSG_FIRSTHDR(&message)) {
    int numbers[2] = {-1, -1};
    std::memcpy(numbers, CMSG_DATA(rights), rights->cmsg_len - CMSG_LEN(0));
    received.descriptors = {Fd(numbers[0]), Fd(numbers[1])};
  }
  if ((message.msg_flags & (MSG_TRUNC | MSG_CTRUNC)) != 0) return std::nullopt;
  received.text.assign(text, static_cast<std::size_t>(size) - sizeof(Header));
  return received;
}

inline void append_string(std::string& text, std::string_view string) {
  text.append(string.substr(0, string.find('\0'))).push_back('\0');
}

// Pointers into `text`.
inline std::vector<char*> strings_in(std::string& text) {
  std::vector<char*> strings;
  for (std::size_t at = 0; at < text.size(); at += std::strlen(&text[at]) + 1) {
    strings.push_back(&text[at]);
  }
  return strings;
}

}  // namespace gauntlet::exec
