// Reads the judge's request, and writes the report. It allocates nothing, so that it works on a
// damaged heap and leaves no trace in a leak check. It calls the kernel directly, because a
// student's C may have an `open` or an `unlink` of its own.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "gauntlet_report.h"

// Gauntlet puts the values of these two in front of this file.
extern const char gauntlet_request_file[];
extern const char gauntlet_report_file[];

enum { kLongestText = 4096, kMostFailures = 3 };

static char secret[2 * kLongestText];
static char report_path[kLongestText];
static long asked_process;  // a child that a test starts must not report

// The id of a test is "COUNT\tFILE\tNAME", where COUNT tests before it have that file and name.
// An empty id asks for the list, which is a line "FILE\tNAME" for each test.
static const char* wanted = "";
static long namesakes_left;
static int is_listing;

static char message[kLongestText];
static int failures;
static int has_finished;

static void write_report(int mode, const char* first, const char* second, const char* third) {
  if (syscall(SYS_getpid) != asked_process) return;
  const long file = syscall(SYS_openat, AT_FDCWD, report_path, O_WRONLY | O_CREAT | mode, 0600);
  const char* const parts[] = {first, second, third};
  for (int i = 0; i < 3; ++i) {
    if (syscall(SYS_write, file, parts[i], strlen(parts[i])) < 0) break;
  }
  syscall(SYS_close, file);
}

static void read_request(void) {
  // A death test may start the program anew, and then there is no request.
  const long file = syscall(SYS_openat, AT_FDCWD, gauntlet_request_file, O_RDONLY);
  if (file < 0) return;
  const ssize_t size = syscall(SYS_read, file, secret, sizeof secret - 1);
  syscall(SYS_close, file);
  syscall(SYS_unlinkat, AT_FDCWD, gauntlet_request_file, 0);
  char* const line_end = size > 0 ? strchr(secret, '\n') : NULL;
  char folder[kLongestText / 2];
  if (line_end == NULL || syscall(SYS_getcwd, folder, sizeof folder) < 0) return;
  snprintf(report_path, sizeof report_path, "%s/%s", folder, gauntlet_report_file);
  asked_process = syscall(SYS_getpid);
  *line_end = '\0';
  is_listing = line_end[1] == '\0';
  if (is_listing) return;
  char* tab = NULL;
  namesakes_left = strtol(line_end + 1, &tab, 10);
  wanted = tab + 1;
}

// This runs before all constructors.
__attribute__((section(".preinit_array"), used)) static void (*read_first)(void) = read_request;

static const char* without_folder(const char* path) {
  const char* const slash = strrchr(path, '/');
  return slash != NULL ? slash + 1 : path;
}

int gauntlet_wants(const char* file, const char* name) {
  char id[kLongestText];
  const size_t start = strlen(without_folder(file)) + 1;
  snprintf(id, sizeof id, "%s\t%s", without_folder(file), name);
  for (size_t i = start; i < sizeof id && id[i] != '\0'; ++i) {
    if ((unsigned char)id[i] < ' ') id[i] = ' ';
  }
  if (is_listing) write_report(O_APPEND, "", id, "\n");
  return strcmp(id, wanted) == 0 && namesakes_left-- == 0;
}

void gauntlet_failure(const char* file, int line, const char* text) {
  if (is_listing || ++failures > kMostFailures) return;
  const size_t used = strlen(message);
  if (line > 0) {
    snprintf(message + used, sizeof message - used, "%s:%d: %s\n", without_folder(file), line,
             text);
  } else {
    snprintf(message + used, sizeof message - used, "%s\n", text);
  }
  write_report(O_TRUNC, secret, "\nfailed\n", message);
}

void gauntlet_finish(int has_passed) {
  if (is_listing) return;
  has_finished = syscall(SYS_getpid) == asked_process;
  if (!has_passed && failures == 0) gauntlet_failure("", 0, "the test failed");
  write_report(O_TRUNC, secret, has_passed ? "\npassed\n" : "\nfailed\n",
               has_passed ? "" : message);
}

void gauntlet_lacks(const char* text) {
  message[0] = '\0';
  failures = 0;
  gauntlet_failure("", 0, text);
  // With any other ending, a death test that calls a missing function would pass.
  _exit(is_listing);
}

__attribute__((weak)) int main(int argc, char** argv) { return gauntlet_run(argc, argv); }

// The linker starts the program in the second of these.
int real_main(int argc, char** argv, char** environment) __asm__("__real_main");
int wrap_main(int argc, char** argv, char** environment) __asm__("__wrap_main");

int wrap_main(int argc, char** argv, char** environment) {
  gauntlet_prepare();
  const int code = real_main(argc, argv, environment);
  // The teacher's main function may return anything, such as a count of points.
  return has_finished || is_listing ? 0 : code;
}
