#include "platform/text/decoder.h"

#include <iconv.h>

#include <cstdint>

namespace miner {
namespace {

class IconvDecoder final : public Decoder {
 public:
  IconvDecoder(const char* from, const char* to) : converter_(iconv_open(to, from)) {}
  IconvDecoder(const IconvDecoder&) = delete;
  IconvDecoder& operator=(const IconvDecoder&) = delete;
  ~IconvDecoder() override {
    if (IsKnown()) iconv_close(converter_);
  }

  [[nodiscard]] bool IsKnown() const { return reinterpret_cast<std::intptr_t>(converter_) != -1; }

  std::string TakePrefix(std::string& bytes) override {
    if (!IsKnown()) return "";
    std::string converted(4 * bytes.size() + 16, '\0');
    char* in = bytes.empty() ? nullptr : bytes.data();
    char* out = converted.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = converted.size();
    iconv(converter_, &in, &in_left, &out, &out_left);
    bytes.erase(0, bytes.size() - in_left);
    converted.resize(converted.size() - out_left);
    return converted;
  }

 private:
  iconv_t converter_;
};

}  // namespace

std::unique_ptr<Decoder> Decoder::From(const std::string& encoding) {
  auto decoder = std::make_unique<IconvDecoder>(encoding.c_str(), "UTF-8");
  if (!decoder->IsKnown()) return nullptr;
  return decoder;
}

bool IsUtf8(const std::string& bytes) {
  std::string invalid = bytes;
  IconvDecoder("UTF-8", "UTF-16LE").TakePrefix(invalid);
  return invalid.empty();
}

}  // namespace miner
