import { groupBy } from "../../model/collections.ts";

/** Modules whose distributions' names cannot be told from their own. */
const KNOWN: Record<string, string[]> = {
  attr: ["attrs"],
  bs4: ["beautifulsoup4"],
  bson: ["pymongo"],
  Crypto: ["pycryptodome", "pycrypto"],
  Cryptodome: ["pycryptodomex"],
  cv2: ["opencv-python", "opencv-contrib-python"],
  fitz: ["pymupdf"],
  gi: ["pygobject"],
  "google.protobuf": ["protobuf"],
  googleapiclient: ["google-api-python-client"],
  gridfs: ["pymongo"],
  grpc: ["grpcio"],
  grpc_health: ["grpcio-health-checking"],
  grpc_reflection: ["grpcio-reflection"],
  grpc_status: ["grpcio-status"],
  grpc_tools: ["grpcio-tools"],
  mpl_toolkits: ["matplotlib"],
  MySQLdb: ["mysqlclient"],
  openfeature: ["openfeature-sdk"],
  opentelemetry: ["opentelemetry-api"],
  PIL: ["pillow"],
  pkg_resources: ["setuptools"],
  _pytest: ["pytest"],
  rest_framework_simplejwt: ["djangorestframework-simplejwt"],
  skimage: ["scikit-image"],
  sklearn: ["scikit-learn"],
  social_core: ["social-auth-core"],
  social_django: ["social-auth-app-django"],
  telegram: ["python-telegram-bot"],
  websocket: ["websocket-client"],
  win32api: ["pywin32"],
  xdist: ["pytest-xdist"],
};

const squashed = (name: string): string => name.toLowerCase().replace(/[-_.]/g, "");

/** What a distribution adds to its module's name: the language or framework that it is for, or how it is built. */
const PREFIXES = ["", "py", "python", "python3", "django"];
const SUFFIXES = ["", "py", "python"];
const BUILD = /-(binary|headless|cpu|gpu)$/;

/** Of the distributions that manifests list, those that provide a module such as `dotenv` or `google.cloud.storage`. */
export function distributionFinder(listed: string[]): (module: string) => string[] {
  const byName = groupBy(listed, (name) => squashed(name.replace(BUILD, "")));
  return (module) => {
    // Under a namespace such as `google`, each distribution is named after its own part of the path.
    const paths = module.split(".").map((_, last, parts) => parts.slice(0, last + 1).join("."));
    const names = paths.flatMap((path) => [
      ...(Object.hasOwn(KNOWN, path) ? (KNOWN[path] as string[]) : []),
      ...PREFIXES.flatMap((prefix) => SUFFIXES.map((suffix) => prefix + path + suffix)),
    ]);
    return names.flatMap((name) => byName.get(squashed(name)) ?? []);
  };
}
