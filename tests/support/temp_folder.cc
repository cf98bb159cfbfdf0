#include "tests/support/temp_folder.h"

#include <fstream>
#include <sstream>
#include <stdexcept>

#include "platform/files/file.h"

namespace miner {

TempFolder::TempFolder()
    : path_(std::filesystem::temp_directory_path() / ("miner-test-" + UniqueName())) {
  std::filesystem::create_directory(path_);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::Write(std::string_view name, std::string_view bytes) {
  std::ofstream file(path_ / name, std::ios::binary);
  if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + PathOf(name));
  return PathOf(name);
}

std::string TempFolder::Read(std::string_view name) const {
  const std::ifstream file(path_ / name, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + PathOf(name));
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

}  // namespace miner
