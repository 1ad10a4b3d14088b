/** Longer than a signature may be, so that the cut falls inside it. */
const LONG = "hushlong ".repeat(300);

/** A repository in every language. Each value in it starts with `hush` or `8675`, and no name does. */
export const PLANTED = {
  "keys.py": `from typing import Annotated, Literal
SECRET_KEY = "hushconstant"
PIN = 8675309
RAW: Annotated[str, Field("hushannotated")] = rb'hushraw' b"hushjoined"
TABLE = {"key": f"hushformat{PIN}"}
type Mode = Literal["hushalias"]

@guard("hushdecorator")
def connect(user, password="hushdefault", *, pin: int = 8675310, mode: Literal["hushtype"] = """hushtriple"""):
    """Logs in."""
    return login(user, "hushbody")  # hushcomment

def long(a="${LONG}", b="hushafter"): ...

class Level(Enum, salt="hushkeyword"):
    LOW = "hushenum"
    check = lambda self, key="hushlambda": key
`,
  "keys.html.j2": `<p title="hushattribute">hushmarkup {{ key|default("hushfilter", 8675320) }}</p>{# hushcomment #}
`,
  "keys.twig": `{% set key = 'hushset' %}hushmarkup {% verbatim %}hushinert{% endverbatim %}
`,
  "keys.erb": `<p>hushmarkup <%= login("hushargument") %></p><%# hushcomment %>
`,
  "keys.blade.php": `<p>hushmarkup {{ login('hushargument') }}</p> @section('hushsection') {{-- hushcomment --}}
`,
  "keys.component.ts": "export class Keys {}\n",
  "keys.component.html": `<p title="hushattribute" [key]="login('hushargument')">hushmarkup</p><!-- hushcomment -->
`,
  "generic.py": `class Box[T = Literal["hushgeneric"]]: ...
`,
  "broken.py": `def sound(a="hushsound"): ...

def broken(a, b="hushunclosed, c=1):
    pass
`,
  "hooks.py": `import os
import requests
from importlib import import_module

def notify(team):
    requests.post("https://hushuser:hushpassword@hooks.example.com/services/hushpath?key=hushquery#hushfragment")
    requests.post(os.environ["BASE"] + "/services/hushpath")
    requests.post(f"https://{team}.example.com/hook/hushpath")
    requests.get("/orders?key=hushquery")
    import_module("hushcomputed." + team)
`,
  "stores.py": `import os
import redis
from sqlalchemy import create_engine

engine = create_engine("postgresql://hushuser:hushpassword@db.example.com/shop?sslkey=hushquery")
cache = redis.from_url(os.getenv("CACHE_URL", "redis://:hushpassword@cache.example.com"))
`,
  "keys.ts": `import "https://hushuser:hushpassword@cdn.example.com/hushpath/a.js?key=hushquery";
import "./broken.js?key=hushquery";
import "./missing.js?key=hushquery";
import "data:text/javascript,hushdata";
export const KEY: "hushtype" = "hushconstant", PATTERN = /hushregex/, PIN = 8675311n;
export const { a = "hushpattern", b } = load(\`hushtemplate\${KEY}hushtail\`);
export type Mode = "hushalias" | \`hushtemplatetype\${string}\`;
export enum Level { Low = "hushenum" }
export function connect(user: string, password = "hushdefault", { token = \`hush\${"hushinner"}\` } = {}): void {
  fetch("https://hooks.example.com/hushpath?key=hushquery");
  import(\`./hushcomputed/\${user}\`);
}
export const long = (a = "${LONG}") => a;
export interface Port { open(mode: "hushmember"): void }
@Guard("hushdecorator")
export class Client extends mixin("hushbase") {
  key = "hushfield";
  handle = (key = "hushfield") => key;
  constructor(@Inject("hushinjected") private token = "hushproperty") {}
  @Guard("hushdecorator") send(@Header("hushheader") key: string) {}
}
export default { key: "hushexport" };
`,
  "keys.jsx": `exports.token = "hushexport";
export function View({ title = <b id="hushattribute">hushtext</b> }) { return <i>hushtext</i>; }
`,
  "broken.js": `export function sound(a = "hushsound") {}
const key = "hushunclosed;
`,
  "keys.vue": `<template><p title="hushmarkup" :a="{ b: (c = 'hushmarkup') => c }">hushmarkup{{ "hushmarkup" }}</p></template>
<script>
export function open(key = "hushdefault") {}
</script>
`,
  "keys.go": `package keys

const Key string = "hushconstant"

var Raw, Pin = \`hushraw\`, 8675312

type Login struct {
	Name string \`json:"hushtag"\`
}

var Table struct {
	Name string \`default:"hushtag"\`
}

func Connect(options struct{ Name string \`default:"hushtag"\` }) string { return "hushbody" }
`,
  "keys.kt": `@file:Guard("hushannotation")
const val KEY = "hushconstant"
val BLOCK = """
    hushblock $KEY hushtail"""
val pin by lazy { 8675321L }
enum class Grade(val key: String) { LOW("hushenum") }
class Vault(@Header("hushannotation") val key: String = "hushdefault") : Base("hushbase", 8675322) {
  constructor(pin: Int) : this("hushdelegation")
  @Guard("hushannotation") fun connect(token: String = "hushdefault") = send("hushbody") // hushcomment
  fun longer(token: String = "${LONG}") {}
}
`,
  "broken.kt": `fun sound(a: String = "hushsound") {}
fun broken(a: String = "hushunclosed, b: Int) {}
`,
  "Keys.java": `@Guard("hushannotation")
public class Keys {
  public static final String KEY = "hushconstant", BLOCK = """
      hushblock""";
  public static final long PIN = 8675313L;
  enum Level { LOW("hushenum", 8675314) }
  @interface Header { String value() default "hushdefault"; }
  record Login(@Header("hushannotation") String name) {}
  @Guard("hushannotation") void connect(@Header(value = "hushannotation") String token) { send("hushbody"); }
  void longer(@Header("${LONG}") String token) {}
}
`,
  "Keys.razor": `@attribute [Guard("hushattribute")]
<p title="hushmarkup">hushtext @Send("hushbody") <Box Label="hushparameter" /></p>
@code {
  const string Key = "hushconstant";
  string token = "hushfield";
  void Connect(string password = "hushdefault") { <b>hushinner</b> }
}
`,
  "Keys.cs": `[Guard("hushattribute")]
public class Keys(string salt = "hushprimary") : Base("hushbase") {
  public const string Key = "hushconstant", Verbatim = @"hushverbatim", Raw = """hushraw""";
  public static readonly string Joined = $"hushinterpolated{Key}";
  public string Token { get; } = "hushproperty";
  public string Short => "hushbody";
  public enum Level { Low = 8675315 }
  public delegate void Told(string key = "hushdelegate");
  public Keys() : this("hushinitializer") {}
  public void Connect([Header("hushattribute")] string user, string password = "hushdefault") {}
  public void Open(
#if DEBUG
    string key = "hushdebug")
#else
    string key = "hushrelease")
#endif
  {}
}
`,
  "keys.php": `<?php
const KEY = 'hushconstant';
define("TOKEN", "hushdefined");
enum Level: string { case Low = "hushenum"; }
#[Guard("hushattribute")]
class Client {
  const BLOCK = <<<'TEXT'
  hushnowdoc
  TEXT;
  public $key = "hushproperty";
  function __construct(private string $token = <<<TEXT
  hushheredoc
  TEXT) {}
}
function connect(#[Header("hushattribute")] $user, $password = "hushdefault") { include $user . "hushcomputed"; }
?>
<p>hushmarkup</p>
`,
  "keys.rb": `KEY = "hushconstant"
WORDS = %w[hushword]
BLOCK = <<~TEXT
  hushheredoc
TEXT
class Client < Base.with(%q(hushbase), /hushregex/)
  def connect(user, password = :hushsymbol, token: "hushdefault #{KEY}")
    require "hushcomputed/#{user}"
  end

  def block(text = <<~TEXT, other = 1)
    hushheredoc
  TEXT
  end
  define_method(:open) { |key = 'hushblock'| key }
end
__END__
hushdata
`,
  "keys.cpp": `#define KEY "hushmacro"
#define SIGN(text) sign(text, "hushmacrobody")
#if 0
hushdead isn't code
#error hushdirective
#endif
const char* RAW = R"x(hushraw)x";
enum Level { Low = 8675318 };
template <int N = 8675319> struct Pin { int digits[8675320]; int first = 8675321; };
[[deprecated("hushattribute")]] API("hushannotation") void connect(const char* password = "hushdefault") NOTE("hushlate");
void connect(const char* password) { puts("hushbody"); }
`,
  "keys.rs": `pub const KEY: &'static str = "hushconstant";
pub static RAW: &[u8] = br#"hushraw"#;
pub enum Level { Low = 8675316 }
pub struct Login(#[serde(default = "hushattribute")] String);
pub struct Pin<const N: u32 = 8675317>;
#[guard("hushattribute")]
pub fn connect<'a>(#[header("hushattribute")] token: &'a str) { println!("hushbody"); }
lazy_static! { static ref TABLE: String = String::from("hushmacro"); }
`,
  "package.json": `{ "name": "shop", "scripts": { "start": "KEY=hushscript node broken.js --key hushscript" } }
`,
  "compose.yml": `services:
  shop:
    build: .
    environment: { KEY: hushenvironment, DATABASE_URL: "postgres://hushuser:hushpassword@db/shop" }
  db: { image: postgres, environment: [POSTGRES_PASSWORD=hushenvironment] }
`,
  "openapi.yaml": `openapi: 3.0.0
servers: [{ url: "https://hushuser:hushpassword@api.example.com/v1?key=hushquery" }]
paths: { /users: { get: { parameters: [{ name: key, in: query, example: hushexample }] } } }
`,
  "schema.sql": `CREATE TABLE users (name text DEFAULT 'hushcolumn');
`,
};
