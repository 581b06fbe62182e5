//! Python's standard library.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::import::Origin;

/// Whether some Python from 3.10 on has the top-level module `name`.
pub fn is_module(name: &str) -> bool {
    static SET: LazyLock<FxHashSet<&str>> = LazyLock::new(|| MODULES.split_ascii_whitespace().collect());
    SET.contains(name)
}

/// Whether the interpreter finds the module before it looks at any folder.
pub fn is_built_in(name: &str) -> bool {
    name.starts_with('_') || BUILT_IN.split_ascii_whitespace().any(|module| module == name)
}

/// The longest listed part of the dotted `name` decides.
pub fn origin(name: &str) -> Origin {
    static LISTED: LazyLock<FxHashMap<&str, Origin>> = LazyLock::new(|| {
        let with = |names: &'static str, origin| names.split_ascii_whitespace().map(move |name| (name, origin));
        with(IO, Origin::StandardIo).chain(with(NOT_IO, Origin::Standard)).collect()
    });
    let mut parts = std::iter::successors(Some(name), |name| name.rsplit_once('.').map(|(start, _)| start));
    parts.find_map(|part| LISTED.get(part).copied()).unwrap_or(Origin::Standard)
}

/// `io`, `sys`, `asyncio` and `logging` have many pure uses, so only their parts that reach outside are here.
const IO: &str = "
    _io _socket _ssl _winapi asynchat asyncio.create_subprocess_exec asyncio.create_subprocess_shell
    asyncio.open_connection asyncio.open_unix_connection asyncio.start_server asyncio.start_unix_server asyncio.streams
    asyncio.subprocess asyncore builtins.open cgi concurrent.futures.ProcessPoolExecutor concurrent.futures.process
    ctypes curses dbm fcntl filecmp fileinput ftplib getpass glob grp http.client http.server imaplib
    importlib.resources io.FileIO io.open linecache logging.FileHandler logging.handlers mailbox mmap msvcrt
    multiprocessing netrc nntplib nt os pathlib pipes platform poplib posix pty pwd readline resource select selectors
    shelve shutil signal smtpd smtplib socket socketserver spwd sqlite3 ssl subprocess sys.argv sys.exit sys.stderr
    sys.stdin sys.stdout syslog tarfile telnetlib tempfile termios tty urllib.request urllib.robotparser webbrowser
    winreg wsgiref.simple_server xmlrpc zipfile";
const NOT_IO: &str = "os.PathLike os.fspath pathlib.PurePath pathlib.PurePosixPath pathlib.PureWindowsPath";

const BUILT_IN: &str = "
    abc atexit builtins codecs encodings errno faulthandler gc genericpath io itertools marshal nt ntpath os posix
    posixpath pwd runpy site stat sys time zipimport";

const MODULES: &str = "
    __future__ __main__ _abc _aix_support _android_support _apple_support _ast _ast_unparse _asyncio _bisect _blake2
    _bootsubprocess _bz2 _codecs _codecs_cn _codecs_hk _codecs_iso2022 _codecs_jp _codecs_kr _codecs_tw
    _collections _collections_abc _colorize _compat_pickle _compression _contextvars _crypt _csv _ctypes _curses
    _curses_panel _datetime _dbm _decimal _elementtree _frozen_importlib _frozen_importlib_external
    _functools _gdbm _hashlib _heapq _hmac _imp _interpchannels _interpqueues _interpreters _io _ios_support _json
    _locale _lsprof _lzma _markupbase _math_integer _md5 _msi _multibytecodec _multiprocessing _opcode
    _opcode_metadata _operator _osx_support _overlapped _pickle _posixshmem _posixsubprocess _py_abc
    _py_warnings _pydatetime _pydecimal _pyio _pylong _pyrepl _queue _random _remote_debugging _scproxy _sha1 _sha2
    _sha256 _sha3 _sha512 _signal _sitebuiltins _socket _sqlite3 _sre _ssl _stat _statistics _string _strptime _struct
    _suggestions _symtable _sysconfig _thread _threading_local _tkinter _tokenize _tracemalloc _types _typeshed
    _typing _uuid _warnings _weakref _weakrefset _winapi _wmi _zoneinfo _zstd abc aifc annotationlib antigravity
    argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii bisect builtins bz2
    cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall compression
    concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm
    decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl
    filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib
    grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json
    keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib
    msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev
    pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile
    profiling pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib
    resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr
    socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct
    subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap this
    threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types
    typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib
    xml xmlrpc zipapp zipfile zipimport zlib zoneinfo";
