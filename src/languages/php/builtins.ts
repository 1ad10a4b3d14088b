import { words } from "../shared/tables.ts";
import type { NameKind } from "./names.ts";

const FUNCTION_FAMILIES =
  words(`apcu array bc class_ ctype_ curl_ date debug_ dom_ error_ file filter_ finfo_ func_ gc_ get_ gmp_
  grapheme_ gz hash header html http_ iconv idn_ image ini_ intl is_ iterator_ json_ libxml_ mb_ memory_ mt_ mysqli_ ob_ opcache_
  openssl_ parse_ password_ pcntl_ pg_ php posix_ preg_ proc_ random_ restore_ session_ set_ simplexml_ socket_ sodium_ spl_ str
  stream_ substr sys_ token_ utf8_ var_ xml_ zlib_`);

const FUNCTIONS = new Set(
  words(`abs acos addcslashes addslashes arsort asin asort assert atan atan2 base64_decode base64_encode base_convert basename
    bin2hex bindec boolval call_user_func call_user_func_array ceil chdir checkdate chmod chr chunk_split clearstatcache closedir
    compact constant copy cos count count_chars crc32 current decbin dechex decoct define defined dirname end enum_exists
    escapeshellarg escapeshellcmd exec exp explode extension_loaded extract fclose fdiv feof fflush fgetc fgetcsv fgets floatval
    flock floor flush fmod fnmatch fopen fprintf fputcsv fputs fread fseek fstat ftell ftruncate function_exists fwrite getcwd
    getenv gethostname getmypid gettype glob gmdate hex2bin hexdec hrtime implode in_array inet_ntop inet_pton intdiv
    interface_exists intval ip2long join key key_exists krsort ksort lcfirst levenshtein log log10 ltrim max md5 md5_file
    method_exists microtime min mkdir mktime natcasesort natsort next nl2br number_format octdec opendir ord pack passthru pathinfo
    pi pow prev print_r printf property_exists putenv rand range rawurldecode rawurlencode readdir readfile readlink realpath
    register_shutdown_function rename reset rewind rmdir round rsort rtrim scandir serialize setcookie setlocale settype sha1
    shell_exec shuffle similar_text sin sizeof sleep sort sprintf sqrt sscanf stat symlink system tan tempnam time tmpfile touch
    trait_exists trigger_error trim uasort ucfirst ucwords uksort umask uniqid unlink unpack unserialize urldecode urlencode usleep
    usort version_compare vprintf vsprintf wordwrap`),
);

const CLASS_FAMILIES = words("curl date dom intl mysqli pdo recursive reflection simplexml soap spl weak xml");

const CLASSES = new Set(
  words(`allowdynamicproperties argumentcounterror arithmeticerror arrayaccess arrayiterator arrayobject assertionerror attribute
    backedenum badfunctioncallexception badmethodcallexception callbackfilteriterator closure collator countable deprecated
    directoryiterator divisionbyzeroerror domainexception emptyiterator error errorexception exception fiber filesystemiterator
    filteriterator finfo generator invalidargumentexception iterator iteratoraggregate iteratoriterator jsonexception
    jsonserializable lengthexception limititerator locale logicexception normalizer numberformatter outofboundsexception
    outofrangeexception overflowexception override parseerror phar rangeexception returntypewillchange runtimeexception
    sensitiveparameter serializable sessionhandlerinterface sqlite3 stdclass stringable throwable transliterator traversable
    typeerror underflowexception unexpectedvalueexception unitenum valueerror ziparchive`),
);

const CONSTANT =
  /^(PHP|E|JSON|PREG|ENT|SORT|FILTER|LIBXML|CURL\w*?|M|STR|PATH|PATHINFO|DIRECTORY|FILE|LOCK|MB|T|ARRAY|LC)_|^STD(IN|OUT|ERR)$/;

/** Whether a name that the project doesn't declare comes with PHP or one of its usual extensions. */
export function isBuiltin(kind: NameKind, name: string): boolean {
  if (name.includes("\\")) return false;
  if (kind === "const") return CONSTANT.test(name);
  const lower = name.toLowerCase();
  const [names, families] = kind === "class" ? [CLASSES, CLASS_FAMILIES] : [FUNCTIONS, FUNCTION_FAMILIES];
  return names.has(lower) || families.some((prefix) => lower.startsWith(prefix));
}
