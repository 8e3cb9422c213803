// Reads the XML that valgrind's memcheck writes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::judge {

struct StackFrame {
  std::string object;  // the path of the executable or library
  std::string function;
  std::string folder;  // these three are known only with debugging information
  std::string file;
  int line = 0;
};

// The innermost call comes first.
struct CallStack {
  std::string caption;  // what it shows: "Invalid read of size 4", "Block was alloc'd at"
  std::vector<StackFrame> frames;
};

struct MemoryFault {
  std::string kind;               // valgrind's name: InvalidRead, Leak_DefinitelyLost
  std::int64_t leaked_bytes = 0;  // without the blocks that are lost with these
  std::vector<CallStack> stacks;  // the first is where it happened, or where a leak was allocated

  bool is_leak() const { return kind.starts_with("Leak_"); }
};

struct ValgrindLog {
  std::vector<MemoryFault> faults;
  bool is_complete = false;  // valgrind saw the program end, and has searched for leaks
};

// Takes any bytes. A fault that is cut off is left out.
ValgrindLog read_valgrind_log(std::string_view xml);

}  // namespace gauntlet::judge
