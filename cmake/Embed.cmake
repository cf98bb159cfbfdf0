# A script for miner_embed: writes `source`, in which `function` gives the bytes of `file`.
file(READ ${file} digits HEX)
string(LENGTH "${digits}" length)
string(REGEX REPLACE "(..)" "\\\\x\\1" escapes "${digits}")
file(WRITE ${source} "#include <string_view>
namespace miner {
std::string_view ${function}() { return {\"${escapes}\", ${length} / 2}; }
}
")
