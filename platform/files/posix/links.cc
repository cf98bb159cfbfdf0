#include "platform/files/links.h"

namespace miner {

void MakeLink(const std::filesystem::path& file, const std::filesystem::path& link) {
  // A hard link is made sooner, but cannot lead to another disk.
  if (file.parent_path() == link.parent_path()) {
    std::filesystem::create_hard_link(file, link);
  } else {
    std::filesystem::create_symlink(std::filesystem::absolute(file), link);
  }
}

void RemoveLink(const std::filesystem::path& link) { std::filesystem::remove(link); }

}  // namespace miner
