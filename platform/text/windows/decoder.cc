#include "platform/text/decoder.h"

#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "platform/windows/win32.h"

namespace miner {
namespace {

// Windows numbers these, but does not convert them.
constexpr UINT kUtf16Little = 1200;
constexpr UINT kUtf16Big = 1201;

// Windows knows code pages by number alone. These are their names in iconv, without punctuation.
std::optional<UINT> CodePageNamed(const std::string& name) {
  constexpr auto kNamed =
      std::to_array<std::pair<std::string_view, UINT>>({{"ascii", 20127},
                                                        {"usascii", 20127},
                                                        {"big5", 950},
                                                        {"euckr", 949},
                                                        {"gb18030", 54936},
                                                        {"gb2312", 936},
                                                        {"gbk", 936},
                                                        {"koi8r", 20866},
                                                        {"koi8u", 21866},
                                                        {"latin1", 28591},
                                                        {"latin2", 28592},
                                                        {"latin5", 28599},
                                                        {"latin9", 28605},
                                                        {"sjis", 932},
                                                        {"macintosh", 10000},
                                                        {"maccyrillic", 10007},
                                                        {"shiftjis", 932},
                                                        {"utf8", CP_UTF8},
                                                        {"utf16", kUtf16Little},
                                                        {"utf16le", kUtf16Little},
                                                        {"utf16be", kUtf16Big}});
  for (const auto& [known, page] : kNamed) {
    if (name == known) return page;
  }
  for (const auto& [prefix, first] :
       {std::pair("windows", 0U), {"cp", 0U}, {"ibm", 0U}, {"iso8859", 28590U}}) {
    absl::string_view digits = name;
    if (UINT number = 0; absl::ConsumePrefix(&digits, prefix) &&
                         absl::SimpleAtoi(digits, &number) && IsValidCodePage(first + number)) {
      return first + number;
    }
  }
  return std::nullopt;
}

// Nothing unless the bytes are whole and valid characters.
std::optional<std::string> Convert(std::string_view bytes, UINT page) {
  std::wstring wide(bytes.size(), L'\0');
  if (page == kUtf16Little || page == kUtf16Big) {
    if (bytes.size() % 2 != 0) return std::nullopt;
    wide.resize(bytes.size() / 2);
    bytes.copy(reinterpret_cast<char*>(wide.data()), bytes.size());
    if (page == kUtf16Big) {
      for (wchar_t& unit : wide) unit = static_cast<wchar_t>(unit << 8 | unit >> 8);
    }
  } else if (!bytes.empty()) {
    const auto size = static_cast<int>(bytes.size());
    wide.resize(static_cast<std::size_t>(
        MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), size, wide.data(), size)));
    if (wide.empty()) return std::nullopt;
  }
  return native::Utf8Of(wide);
}

class CodePageDecoder final : public Decoder {
 public:
  CodePageDecoder(UINT page, bool awaits_mark) : page_(page), awaits_mark_(awaits_mark) {}

  std::string TakePrefix(std::string& bytes) override {
    if (std::exchange(awaits_mark_, false) && bytes.starts_with("\xFE\xFF")) page_ = kUtf16Big;
    if (std::optional<std::string> whole = Convert(bytes, page_)) {
      bytes.clear();
      return *std::move(whole);
    }
    constexpr std::size_t kLongestCharacter = 4;
    std::string text;
    std::size_t taken = 0;
    for (std::size_t size = 1; size <= kLongestCharacter && taken + size <= bytes.size(); ++size) {
      if (const auto character = Convert(std::string_view(bytes).substr(taken, size), page_)) {
        text += *character;
        taken += std::exchange(size, 0);
      }
    }
    bytes.erase(0, taken);
    return text;
  }

 private:
  UINT page_;
  bool awaits_mark_;  // Of the order of bytes.
};

}  // namespace

std::unique_ptr<Decoder> Decoder::From(const std::string& encoding) {
  const std::string name =
      absl::StrReplaceAll(absl::AsciiStrToLower(encoding), {{"-", ""}, {"_", ""}});
  const std::optional<UINT> page = CodePageNamed(name);
  if (!page) return nullptr;
  return std::make_unique<CodePageDecoder>(*page, name == "utf16");
}

bool IsUtf8(const std::string& bytes) { return Convert(bytes, CP_UTF8).has_value(); }

}  // namespace miner
