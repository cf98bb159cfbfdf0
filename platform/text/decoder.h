// Text of any encoding turned into UTF-8, by the system's own converter.
#pragma once

#include <memory>
#include <string>

namespace miner {

class Decoder {
 public:
  // Null if the system knows no encoding of this name.
  [[nodiscard]] static std::unique_ptr<Decoder> From(const std::string& encoding);

  virtual ~Decoder() = default;

  // Moves what it can from `bytes` to the result, and leaves the first bad or partial character.
  // Empty bytes end the text, and give whatever the conversion has held back.
  virtual std::string TakePrefix(std::string& bytes) = 0;
};

[[nodiscard]] bool IsUtf8(const std::string& bytes);

}  // namespace miner
