import { words } from "../shared/tables.ts";

/** Constants that exist in every program, or once their part of the standard library is loaded. */
export const CORE_CONSTANTS: ReadonlySet<string> = new Set(
  words(`ARGF ARGV ENV STDIN STDOUT STDERR RUBY_VERSION RUBY_ENGINE RUBY_PLATFORM Array BasicObject Binding Class Comparable
    Complex ConditionVariable Dir Encoding Enumerable Enumerator Errno FalseClass Fiber File Float GC Gem Hash IO Integer
    Kernel Marshal MatchData Math Method Module Monitor MonitorMixin Mutex NilClass Numeric Object ObjectSpace Proc Process
    Ractor Random Range Rational RbConfig Regexp Set Signal SizedQueue String Struct Symbol Thread Time TrueClass
    ArgumentError EOFError Exception FrozenError IOError IndexError Interrupt KeyError LoadError NameError NoMethodError
    NotImplementedError RangeError RuntimeError ScriptError StandardError StopIteration SystemExit ThreadError TypeError
    ZeroDivisionError Date DateTime Forwardable`),
);

/** Every object descends from these. */
export const ROOT_CLASSES: ReadonlySet<string> = new Set(words("Object BasicObject Kernel"));

/** What `require` finds in Ruby itself, by the first segment of the path. */
export const STANDARD_LIBRARIES: ReadonlySet<string> = new Set(
  words(`abbrev base64 benchmark bigdecimal bundler cgi continuation coverage csv date delegate did_you_mean digest drb
    English erb etc fcntl fiber fiddle fileutils find forwardable getoptlong io ipaddr irb java jruby json logger monitor
    mkmf mutex_m net nkf objspace observer open-uri open3 openssl optparse ostruct pathname pp prettyprint prism pstore
    psych pty rbconfig rdoc readline reline resolv ripper rubygems securerandom set shellwords singleton socket stringio
    strscan syslog tempfile thread time timeout tmpdir tsort un uri weakref yaml zlib`),
);

/** Methods that every object, or every class, has. */
export const KERNEL_METHODS: ReadonlySet<string> = new Set(
  words(`Array Float Hash Integer Rational String __dir__ __method__ __send__ abort alias_method allocate ancestors at_exit
    attr attr_accessor attr_reader attr_writer autoload binding block_given? caller catch class_eval class_exec clone
    const_defined? const_get const_set define_method define_singleton_method dup enum_for eql? equal? eval exec exit exit!
    extend fail fork format freeze frozen? gets hash include inspect instance_eval instance_exec instance_method
    instance_of? instance_variable_defined? instance_variable_get instance_variable_set instance_variables is_a? itself
    kind_of? lambda load loop method method_defined? module_eval module_function nil? object_id open p pp prepend print
    printf private private_class_method private_constant proc protected public public_class_method public_send puts raise rand refine remove_const
    remove_method require respond_to? send singleton_class sleep spawn sprintf srand superclass system tap then throw
    to_enum to_s trap undef_method using warn`),
);

export const COMMON_METHODS: ReadonlySet<string> = new Set([
  ...KERNEL_METHODS,
  ...words(`new call id name order each each_pair each_key each_value each_with_index each_with_object map flat_map select reject
    find reduce inject any? all? none? empty? include? key? has_key? keys values fetch merge merge! delete delete_if clear
    push pop shift unshift first last size length count join split strip sub gsub match sort sort_by min max sum to_a to_h
    to_i to_f to_sym to_proc compact flatten uniq concat index insert replace slice zip times message backtrace read write
    close synchronize lock unlock`),
]);
