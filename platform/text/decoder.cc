#include "platform/text/decoder.h"

#include <iconv.h>

#include <cstdint>

namespace miner {

std::unique_ptr<Decoder> Decoder::From(const std::string& encoding, const char* to) {
  iconv_t converter = iconv_open(to, encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return nullptr;
  return std::unique_ptr<Decoder>(new Decoder(converter));
}

Decoder::~Decoder() { iconv_close(static_cast<iconv_t>(converter_)); }

std::string Decoder::TakePrefix(std::string& bytes) {
  std::string converted(4 * bytes.size() + 16, '\0');
  char* in = bytes.empty() ? nullptr : bytes.data();
  char* out = converted.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = converted.size();
  iconv(static_cast<iconv_t>(converter_), &in, &in_left, &out, &out_left);
  bytes.erase(0, bytes.size() - in_left);
  converted.resize(converted.size() - out_left);
  return converted;
}

bool IsUtf8(const std::string& bytes) {
  std::string invalid = bytes;
  Decoder::From("UTF-8", "UTF-16LE")->TakePrefix(invalid);
  return invalid.empty();
}

}  // namespace miner
