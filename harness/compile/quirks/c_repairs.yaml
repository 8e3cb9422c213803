# What is put in front of a C or C++ source that fails to compile because a name is missing. Dev-C++ and
# Visual Studio declare more than their headers must, and have functions of their own.

# Only the header that is needed is added: bits/stdc++.h would clash with globals such as `count`.
headers:
  - c: string.h
    cpp: cstring
    names: >
      memset memcpy memmove memcmp memchr strlen strcpy strncpy strcat strncat strcmp strncmp
      strchr strrchr strstr strtok strspn strcspn strpbrk strdup
  - c: stdio.h
    cpp: cstdio
    names: >
      printf scanf puts putchar getchar sprintf snprintf sscanf fprintf fscanf fgets fputs getc putc
      fgetc fputc ungetc fread fwrite fopen fclose freopen fflush feof setbuf setvbuf perror rewind fseek ftell stdin stdout stderr EOF FILE
  - c: stdlib.h
    cpp: cstdlib
    names: >
      malloc calloc realloc free exit abort abs labs llabs atoi atol atoll atof strtol strtoll strtod
      strtoul strtoull div EXIT_FAILURE
      qsort bsearch rand srand system NULL size_t RAND_MAX EXIT_SUCCESS
  - c: math.h
    cpp: cmath
    names: >
      sqrt pow fabs floor ceil round fmod exp log log2 log10 sin cos tan asin acos atan atan2 hypot
      fmax fmin trunc cbrt exp2 modf frexp ldexp sinh cosh tanh lround llround rint isnan isinf
      sqrtf sqrtl powf powl fabsf fabsl floorf floorl ceilf ceill roundf roundl sinf cosf logf expf
      M_PI M_E INFINITY NAN HUGE_VAL
  - {c: ctype.h, cpp: cctype, names: isalpha isalnum isdigit islower isupper isspace ispunct isprint isxdigit tolower toupper}
  - {c: limits.h, cpp: climits, names: INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN ULLONG_MAX ULONG_MAX SHRT_MAX SHRT_MIN CHAR_MAX CHAR_BIT}
  - {c: float.h, cpp: cfloat, names: DBL_MAX DBL_MIN DBL_EPSILON FLT_MAX FLT_MIN FLT_EPSILON}
  - {c: stdint.h, cpp: cstdint, names: int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t INT32_MAX INT32_MIN INT64_MAX INT64_MIN SIZE_MAX}
  - {c: time.h, cpp: ctime, names: time time_t clock clock_t CLOCKS_PER_SEC}
  - {c: assert.h, cpp: cassert, names: assert}
  - {c: stdbool.h, names: bool true false}
  - cpp: algorithm
    names: >
      sort stable_sort reverse unique find find_if count count_if fill fill_n min max min_element
      max_element lower_bound upper_bound binary_search next_permutation prev_permutation __gcd
      transform for_each copy copy_if remove remove_if replace replace_if rotate equal search merge
      nth_element partial_sort partition is_sorted all_of any_of none_of equal_range minmax_element
      make_heap push_heap pop_heap sort_heap set_union set_intersection set_difference shuffle
      random_shuffle
  - {cpp: numeric, names: accumulate iota partial_sum inner_product}
  - {cpp: iostream, names: cin cout cerr endl}
  - {cpp: iterator, names: back_inserter istream_iterator ostream_iterator}
  - {cpp: string, names: string getline to_string stoi stoll}
  - {cpp: sstream, names: stringstream istringstream ostringstream}
  - {cpp: iomanip, names: setw setfill setprecision setiosflags}
  - {cpp: functional, names: function greater less}
  - {cpp: limits, names: numeric_limits}
  - {cpp: memory, names: unique_ptr shared_ptr make_unique make_shared}
  - {cpp: stdexcept, names: runtime_error out_of_range invalid_argument}
  - {cpp: utility, names: pair make_pair swap}
  - {cpp: vector, names: vector}
  - {cpp: array, names: array}
  - {cpp: deque, names: deque}
  - {cpp: tuple, names: tuple}

# `anywhere` marks names that the compiler's errors do not always mention. `also_elsewhere` marks
# those that are no sign of Windows.
definitions:
  - {names: __int64 _int64, anywhere: true, code: "#define {name} long long"}
  - {names: __int32, anywhere: true, code: "#define {name} int"}
  - {names: __int16, anywhere: true, code: "#define {name} short"}
  - {names: __int8 _TCHAR TCHAR, anywhere: true, code: "#define {name} char"}
  - {names: __cdecl __stdcall __fastcall, anywhere: true, code: "#define {name}"}
  - {names: __forceinline, anywhere: true, code: "#define {name} inline"}
  - {names: _tmain, anywhere: true, code: "#define {name} main"}
  - {names: BOOL errno_t, code: "typedef int {name};"}
  - {names: DWORD UINT, code: "typedef unsigned {name};"}
  - {names: BYTE, code: "typedef unsigned char {name};"}
  - {names: LONGLONG INT64, code: "typedef long long {name};"}
  - {names: "TRUE", code: "#define {name} 1"}
  - {names: "FALSE", code: "#define {name} 0"}
  - {names: CP_UTF8, code: "#define {name} 65001"}
  - {names: CLK_TCK, also_elsewhere: true, code: "#include <time.h>\n#define {name} CLOCKS_PER_SEC"}
  - {names: GetTickCount GetTickCount64, code: "#include <time.h>\n#define {name}() (clock() / (CLOCKS_PER_SEC / 1000))"}
  - {names: SetConsoleCP SetConsoleOutputCP, code: "#define {name}(page) 1"}
  - {names: strtok_s, code: "#include <string.h>\n#define {name} strtok_r"}
  - {names: _countof, code: "#define {name}(a) (sizeof(a) / sizeof((a)[0]))"}
  - {names: __max, code: "#define {name}(a, b) ((a) > (b) ? (a) : (b))"}
  - {names: __min, code: "#define {name}(a, b) ((a) < (b) ? (a) : (b))"}
  - {names: max, only: c, code: "#define {name}(a, b) ((a) > (b) ? (a) : (b))"}
  - {names: min, only: c, code: "#define {name}(a, b) ((a) < (b) ? (a) : (b))"}
  - {names: max min, only: cpp, also_elsewhere: true, code: "#include <algorithm>\nusing std::{name};"}
  - {names: _abs64, code: "#define {name} __builtin_llabs"}
  - {names: stricmp _stricmp strcmpi, code: "#define {name} __builtin_strcasecmp"}
  - {names: _strdup, code: "#define {name} __builtin_strdup"}
  - {names: printf_s, code: "#include <stdio.h>\n#define {name} printf"}
  - {names: fprintf_s, code: "#include <stdio.h>\n#define {name} fprintf"}
  # These wait for a key or for the eye, and read nothing from standard input.
  - {names: getch _getch getche _getche, code: "static inline int {name}(void) { return '\\r'; }"}
  - {names: Sleep _sleep, code: "static inline void {name}(unsigned long ms) { (void)ms; }"}
  # It alternates, which ends both a loop that waits for a key and one that drains them.
  - {names: kbhit _kbhit, code: "static inline int {name}(void) { static int hit; return hit = !hit; }"}
  - {names: clrscr, code: "static inline void {name}(void) {}"}
  - names: gets gets_s
    also_elsewhere: true
    code: |
      #include <stdio.h>
      static inline char* gauntlet_{name}(char* line, unsigned long size) {
        char* end = line;
        int c;
        while ((c = getchar()) != EOF && c != '\n') *end++ = (char)c;
        if (c == EOF && end == line) return NULL;
        if (end > line && end[-1] == '\r') --end;
        if ((unsigned long)(end - line) >= size) __builtin_abort();
        *end = 0;
        return line;
      }
      #define gauntlet_{name}_sized(line, size, ...) gauntlet_{name}(line, size)
      #define {name}(...) gauntlet_{name}_sized(__VA_ARGS__, ~0ul, 0)
  - names: scanf_s sscanf_s fscanf_s
    code: |
      #ifndef gauntlet_scan
      #include <stdarg.h>
      #include <stdio.h>
      /* As scanf, but a size follows the target of each %s, %c and %[. Longer text is not stored. */
      static inline int gauntlet_scan(FILE* file, const char* text, const char* format, ...) {
        void* t[24] = {0};
        unsigned room[24] = {0};
        int count = 0, stored;
        const char* at = format;
        va_list rest;
        va_start(rest, format);
        while (count < 24 && (at = __builtin_strchr(at, '%')) != NULL) {
          const int stores = at[1] != '%' && at[1] != '*';
          at += 1 + __builtin_strspn(at + 1, "*0123456789hljztL");
          if (*at == 0) break;
          if (stores) t[count++] = va_arg(rest, void*);
          if (stores && *at == 'c') (void)va_arg(rest, unsigned);
          if (stores && (*at == 's' || *at == '[')) room[count - 1] = va_arg(rest, unsigned);
          if (*at == '[') at = __builtin_strchr(at + (at[1] == '^' ? 3 : 2), ']');
          if (at++ == NULL) break;
        }
        va_end(rest);
      #define GAUNTLET_SIX(i) t[i], t[i + 1], t[i + 2], t[i + 3], t[i + 4], t[i + 5]
      #define GAUNTLET_ALL GAUNTLET_SIX(0), GAUNTLET_SIX(6), GAUNTLET_SIX(12), GAUNTLET_SIX(18)
        stored = file ? fscanf(file, format, GAUNTLET_ALL) : sscanf(text, format, GAUNTLET_ALL);
        for (count = 0; count < stored; ++count) {
          if (room[count] == 0 || __builtin_strlen((char*)t[count]) < room[count]) continue;
          *(char*)t[count] = 0;
          return count;
        }
        return stored;
      }
      #define gauntlet_scan gauntlet_scan
      /* The 0 stands for a last size that was left out. */
      #define gauntlet_scanf_s(...) gauntlet_scan(stdin, NULL, __VA_ARGS__, 0u)
      #define gauntlet_sscanf_s(...) gauntlet_scan(NULL, __VA_ARGS__, 0u)
      #define gauntlet_fscanf_s(file, ...) gauntlet_scan(file, NULL, __VA_ARGS__, 0u)
      #endif
      #define {name} gauntlet_{name}
  # The functions that end in _s stop the program if the text does not fit, as Microsoft's do. Where
  # the size is left out, it is that of the array.
  - names: strcpy_s strcat_s strncpy_s _itoa_s _ltoa_s
    code: |
      #ifndef gauntlet_fifth
      #define gauntlet_fifth(a, b, c, d, e, ...) e
      static inline int gauntlet_put(char* to, unsigned long size, unsigned long at, const char* from, unsigned long most) {
        const int truncates = most == (unsigned long)-1;
        for (; most > 0 && *from && !(truncates && at + 1 == size); --most, ++at) {
          if (at + 1 >= size) __builtin_abort();
          to[at] = *from++;
        }
        return to[at] = 0;
      }
      static inline int gauntlet_strcpy_s3(char* to, unsigned long size, const char* from) { return gauntlet_put(to, size, 0, from, size); }
      static inline int gauntlet_strcat_s3(char* to, unsigned long size, const char* from) { return gauntlet_put(to, size, __builtin_strlen(to), from, size); }
      #define gauntlet_strcpy_s2(to, from) gauntlet_strcpy_s3(to, sizeof(to), from)
      #define gauntlet_strcat_s2(to, from) gauntlet_strcat_s3(to, sizeof(to), from)
      #define gauntlet_strncpy_s3(to, from, most) gauntlet_put(to, sizeof(to), 0, from, most)
      #define gauntlet_strncpy_s4(to, size, from, most) gauntlet_put(to, size, 0, from, most)
      #endif
  - names: strcpy_s strcat_s strncpy_s _itoa_s _ltoa_s
    code: "#define {name}(...) gauntlet_fifth(__VA_ARGS__, gauntlet_{name}4, gauntlet_{name}3, gauntlet_{name}2, 0)(__VA_ARGS__)"
  - names: sprintf_s
    code: |
      #include <stdarg.h>
      #include <stdio.h>
      static inline int {name}(char* to, size_t size, const char* format, ...) {
        int length;
        va_list rest;
        va_start(rest, format);
        length = vsnprintf(to, size, format, rest);
        va_end(rest);
        if ((size_t)length >= size) __builtin_abort();
        return length;
      }
      #ifdef __cplusplus
      template <size_t N, class... A> int {name}(char (&to)[N], const char* format, A... a) { return {name}(&to[0], N, format, a...); }
      #endif
  - names: fopen_s
    code: "#include <stdio.h>\n#define {name}(file, name, mode) ((*(file) = fopen(name, mode)) == NULL)"
  - names: itoa _itoa ltoa _ltoa _itoa_s _ltoa_s
    code: |
      static inline char* gauntlet_{name}(int value, char* text, int base) {
        const int negative = value < 0 && base == 10;
        unsigned rest = negative ? 0u - (unsigned)value : (unsigned)value;
        char digits[32];
        int count = 0, size = 0;
        do digits[count++] = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base]; while (rest /= base);
        if (negative) text[size++] = '-';
        while (count > 0) text[size++] = digits[--count];
        text[size] = 0;
        return text;
      }
  - {names: itoa _itoa ltoa _ltoa, code: "#define {name} gauntlet_{name}"}
  - names: _itoa_s _ltoa_s
    code: |
      static inline int gauntlet_{name}4(int value, char* to, unsigned long size, int base) {
        char text[34];
        return gauntlet_strcpy_s3(to, size, gauntlet_{name}(value, text, base));
      }
      #define gauntlet_{name}3(value, to, base) gauntlet_{name}4(value, to, sizeof(to), base)
  - names: strrev _strrev
    code: |
      static inline char* {name}(char* text) {
        char *low = text, *high = text + __builtin_strlen(text), c;
        while (high - low > 1) c = *low, *low++ = *--high, *high = c;
        return text;
      }
  - names: strupr _strupr
    code: "static inline char* {name}(char* s) { char* c; for (c = s; *c; ++c) if (*c >= 'a' && *c <= 'z') *c -= 32; return s; }"
  - names: strlwr _strlwr
    code: "static inline char* {name}(char* s) { char* c; for (c = s; *c; ++c) if (*c >= 'A' && *c <= 'Z') *c += 32; return s; }"

mixed_extreme: |
  #if __cplusplus >= 201103L
  template <class A, class B> auto {name}(A a, B b) -> decltype(a + b) { return a {order} b ? a : b; }
  #endif

# For a class that only an operator<<(ostream&, T&) can print.
printed_temporary: |
  #if __cplusplus >= 201402L
  #include <ostream>
  template <class T> auto gauntlet_as_const(std::ostream& out, const T& value, int) -> decltype(out << value, 'y');
  template <class T> long gauntlet_as_const(std::ostream& out, const T& value, long);
  template <class T, class = std::enable_if_t<std::is_class<T>::value>,
            class = std::enable_if_t<sizeof(gauntlet_as_const(std::declval<std::ostream&>(), std::declval<T>(), 0)) != 1>>
  std::ostream& operator<<(std::ostream& out, T&& value) { return out << value; }
  #endif

# Headers that only Windows has. They are left out, and what they declare is added name by name.
windows_headers: >
  windows.h conio.h stdafx.h pch.h tchar.h targetver.h sdkddkver.h framework.h process.h io.h dos.h
  direct.h crtdbg.h intrin.h mem.h alloc.h

# Headers from before standard C++, and the names that they put in the global namespace.
old_headers:
  iostream.h: cin cout cerr endl flush ios istream ostream hex dec oct ws
  iomanip.h: setw setfill setprecision setiosflags resetiosflags
  fstream.h: ifstream ofstream fstream ios endl

# Names that Linux's headers take and Windows's leave free.
posix_names: >
  y0 y1 yn j0 j1 jn gamma index rindex link pipe read write random select getline bzero uint ulong
  kill sync pause alarm nice access dup close sleep fork brk crypt truncate

# Functions that C++14, C++17 and C++20 added to std. In older compilers, a student's function of
# such a name gets all the calls.
newer_functions: >
  exchange gcd lcm clamp sample reduce apply invoke visit size data empty beta hermite laguerre
  legendre expint riemann_zeta inclusive_scan exclusive_scan for_each_n to_chars from_chars
  midpoint lerp ssize erase erase_if shift_left shift_right rotl rotr popcount bit_width bit_ceil
  bit_floor has_single_bit countl_zero countl_one countr_zero countr_one cmp_equal cmp_less
  cmp_greater is_eq is_lt is_gt to_array
container_members: size data empty erase

# An option is added where the compiler's errors hold its sign.
options:
  - {sign: extra qualification, option: -fpermissive}
  - {sign: extra qualification on member, option: -fms-extensions}
  - {sign: with no type, option: -fpermissive}
  - {sign: that depend on a template parameter, option: -fpermissive}
  - {sign: loses precision, option: -fpermissive}
  - {sign: return-statement with no value, option: -fpermissive}
  - {sign: -Wnarrowing, option: -Wno-narrowing}
  - {sign: -Wimplicit-int, option: -Wno-implicit-int}
  - {sign: -Wreturn-mismatch, option: -Wno-return-mismatch}
  - {sign: -Wint-conversion, option: -Wno-int-conversion}
  - {sign: -Wincompatible-pointer-types, option: -Wno-incompatible-pointer-types}
  - {sign: -Wimplicit-function-declaration, option: -Wno-error=implicit-function-declaration}
