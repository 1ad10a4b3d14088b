import type { Overloading } from "../contract/overloading.ts";
import { tableOf, words } from "../shared/tables.ts";

export const INDEX = "operator[]";

/** Standard names for the built-in types, as the usual 64-bit platforms have them. */
const SYNONYMS = tableOf({
  int: "int32_t signed",
  unsigned: "uint32_t",
  short: "int16_t",
  unsigned_short: "uint16_t",
  unsigned_char: "uint8_t",
  signed_char: "int8_t",
  bool: "_Bool",
});

/** One word for each built-in type. With `asWritten`, another name for one is kept, since a platform may differ. */
export function numberType(written: string, asWritten = false): string {
  const parts = written.trim().split(/\s+/);
  const kept =
    parts.length > 1 ? parts.filter((part) => part !== "int" && (part !== "signed" || parts.includes("char"))) : parts;
  const name = kept.join("_") || "int";
  return asWritten ? name : (SYNONYMS.get(name) ?? name);
}

const NUMBERS =
  words(`bool char signed_char unsigned_char short unsigned_short int unsigned long unsigned_long long_long
  unsigned_long_long float double long_double size_t ssize_t int64_t uint64_t`);

const conversions = new Map<string, Set<string>>([
  ...NUMBERS.map((name): [string, Set<string>] => [name, new Set(NUMBERS.filter((other) => other !== name))]),
  ...NUMBERS.map((name): [string, Set<string>] => [
    `${name}*`,
    new Set(name === "char" ? ["bool", "string", "string_view"] : ["bool"]),
  ]),
  ["string", new Set(["string_view"])],
  ["string_view", new Set()],
  ...words("ostream istream ostringstream stringstream FILE va_list mutex thread").map(
    (name): [string, Set<string>] => [name, new Set(name.endsWith("stringstream") ? ["ostream", "istream"] : [])],
  ),
]);

export const overloading: Overloading = {
  // No type takes every value.
  rootType: "",
  textType: "string",
  integerType: "int",
  primitives: new Set(NUMBERS),
  standardName: (path) => /^(?:std\.)?([\w*]+)$/.exec(path)?.[1],
  conversions,
  closedTypes: new Set(NUMBERS),
  callbackArities: new Map(),
  resultTypes: tableOf({
    "char*": "string.c_str string.data",
    string: "string.substr ostringstream.str stringstream.str",
    size_t: "string.size string.length [].size",
  }),
  handsDown: () => false,
  customConversions: true,
  hidesByName: true,
  convertsFreely: true,
};

/** The functions, macros and types of C's standard library, POSIX and the compilers. */
const C_NAMES = new Set(
  words(`assert errno offsetof NULL EOF FILE stdin stdout stderr va_list va_start va_arg va_end va_copy
  malloc calloc realloc reallocarray free alloca aligned_alloc posix_memalign abort exit _exit _Exit atexit system qsort bsearch
  abs labs llabs div atoi atol atoll atof rand srand random srandom getenv setenv unsetenv putenv realpath mkstemp mkdtemp
  memcpy memmove memset memcmp memchr memrchr memmem bzero bcopy explicit_bzero strlen strnlen strcpy strncpy strlcpy strcat
  strncat strlcat strcmp strncmp strcasecmp strncasecmp strcasestr strcoll strchr strrchr strstr strspn strcspn strpbrk strtok
  strtok_r strsep strdup strndup strerror strerror_r strsignal strftime strptime strtol strtoul strtoll strtoull strtod strtof
  strtold stpcpy wcslen wcscmp wcsncmp wcschr wcscpy mbstowcs wcstombs
  isalpha isalnum isdigit isxdigit isspace isupper islower isprint ispunct iscntrl isgraph tolower toupper
  printf fprintf sprintf snprintf asprintf vprintf vfprintf vsprintf vsnprintf vasprintf scanf fscanf sscanf puts fputs putc fputc
  putchar getc fgetc fgets getchar ungetc getline getdelim fopen fdopen freopen fclose fread fwrite fflush fseek fseeko ftell
  ftello rewind feof ferror clearerr fileno setvbuf setbuf perror remove rename tmpfile popen pclose
  sqrt pow exp log log2 log10 sin cos tan asin acos atan atan2 floor ceil round trunc fabs fmod frexp ldexp modf isnan isinf isfinite
  time clock difftime mktime timegm gmtime gmtime_r localtime localtime_r ctime gettimeofday clock_gettime clock_getres nanosleep
  sleep usleep alarm setlocale localeconv setjmp longjmp signal raise kill sigaction sigemptyset sigfillset sigaddset sigdelset sigprocmask
  open openat creat close read write pread pwrite readv writev preadv pwritev lseek fsync fdatasync ftruncate truncate dup dup2 dup3
  pipe pipe2 fcntl ioctl flock stat fstat lstat access chmod fchmod chown fchown lchown umask link symlink readlink unlink mkdir
  rmdir chdir getcwd opendir readdir closedir scandir basename dirname utime utimes futimes isatty sendfile mmap munmap mprotect madvise
  fork execv execve execvp execl waitpid wait getpid getppid getuid geteuid getgid setuid setgid setsid daemon sysconf syscall uname
  getrlimit setrlimit getrusage gethostname getpagesize getopt getopt_long getrandom getentropy getpwuid_r getpwnam syslog
  socket socketpair bind listen accept accept4 connect shutdown send sendto sendmsg recv recvfrom recvmsg getsockopt setsockopt
  getsockname getpeername getaddrinfo freeaddrinfo getnameinfo gai_strerror getifaddrs freeifaddrs inet_ntop inet_pton inet_aton
  inet_addr htons htonl ntohs ntohl select poll kqueue kevent dlopen dlsym dlclose dlerror sysctl sysctlbyname
  GetLastError SetLastError WSAGetLastError CloseHandle CreateFileA CreateFileW ReadFile WriteFile WaitForSingleObject GetProcAddress
  MultiByteToWideChar WideCharToMultiByte EnterCriticalSection LeaveCriticalSection GetCurrentProcess LocalFree Sleep`),
);

const C_FAMILIES =
  /^(__builtin_|__sync_|__atomic_|_mm\d*_|pthread_|sem_(init|destroy|wait|trywait|timedwait|post)$|epoll_(create1?|ctl|p?wait)$|sched_(yield|[gs]etaffinity)$|atomic_(load|store|init|exchange|fetch_\w+|compare_exchange_\w+)(_explicit)?$)/;

export const isStandardInC = (name: string): boolean => C_NAMES.has(name) || C_FAMILIES.test(name);

/** What `using namespace std` is most often for. */
const CPP_NAMES = new Set(
  words(`string wstring string_view vector list deque array map set unordered_map unordered_set multimap pair tuple unique_ptr shared_ptr
  weak_ptr optional function ostream istream ifstream ofstream ostringstream istringstream stringstream cout cerr cin endl
  runtime_error logic_error invalid_argument out_of_range make_pair make_tuple to_string min max swap sort move forward`),
);

/** GoogleTest's and Catch2's, which would otherwise be most of a test suite's unresolved calls. */
const TEST_MACROS =
  /^((EXPECT|ASSERT)_[A-Z_]+|ON_CALL|MOCK_\w*METHOD\w*|(TYPED_)?TEST(_[FP]|_CASE)?|SECTION|(REQUIRE|CHECK)(_FALSE|_THROWS\w*)?)$/;

export const isStandardInCpp = (name: string): boolean =>
  CPP_NAMES.has(name) || TEST_MACROS.test(name) || isStandardInC(name);

const HEADERS = new Set(
  words(`assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg stdatomic stdbool stddef
  stdint stdio stdlib stdnoreturn string tgmath threads time uchar wchar wctype
  aio alloca byteswap dirent dlfcn endian execinfo fcntl features fnmatch getopt glob grp iconv ifaddrs langinfo libgen malloc memory netdb
  paths poll pthread pwd regex sched semaphore spawn strings syslog termios unistd utime utmp utmpx
  windows winsock winsock2 ws2tcpip mswsock io direct process conio tchar crtdbg intrin immintrin emmintrin xmmintrin arm_neon`).map(
    (name) => `${name}.h`,
  ),
);

const CPP_HEADERS = new Set(
  words(`algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex concepts condition_variable coroutine deque
  exception execution expected filesystem format forward_list fstream functional future initializer_list iomanip ios iosfwd iostream
  istream iterator latch limits list locale map memory memory_resource mutex new numbers numeric optional ostream print queue random
  ranges ratio regex scoped_allocator semaphore set shared_mutex source_location span sstream stack stdexcept stop_token streambuf
  string string_view system_error thread tuple type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant
  vector version`),
);

/** Whether a header comes with the language or the platform. */
export const isStandardHeader = (path: string): boolean =>
  HEADERS.has(path) ||
  CPP_HEADERS.has(path) ||
  (path.startsWith("c") && HEADERS.has(`${path.slice(1)}.h`)) ||
  /^(sys|net|netinet6?|arpa|linux|asm|mach|mach-o|bits)\//.test(path);
