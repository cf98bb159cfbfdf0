// Text of any encoding turned into UTF-8, by iconv.
#pragma once

#include <memory>
#include <string>

namespace miner {

class Decoder {
 public:
  // Null if iconv knows no encoding of this name.
  [[nodiscard]] static std::unique_ptr<Decoder> From(const std::string& encoding,
                                                     const char* to = "UTF-8");

  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder();

  // Moves what it can from `bytes` to the result, and leaves the first bad or partial character.
  // Empty bytes end the text, and give whatever the conversion has held back.
  std::string TakePrefix(std::string& bytes);

 private:
  explicit Decoder(void* converter) : converter_(converter) {}

  void* converter_;
};

[[nodiscard]] bool IsUtf8(const std::string& bytes);

}  // namespace miner
