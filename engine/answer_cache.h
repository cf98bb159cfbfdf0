// The answers that engines have given, kept in the data folder.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/uci_text.h"
#include "platform/sqlite/database.h"

namespace miner {

// Stands for an engine and all that it has been asked since it last forgot.
class Conversation {
 public:
  explicit Conversation(std::string_view engine) { Add(engine); }

  void Add(std::string_view commands);
  [[nodiscard]] const std::string& digest() const { return digest_; }

 private:
  std::string digest_;
};

// Thread-safe. It only saves time, so after a failure it says so once and holds nothing.
class AnswerCache {
 public:
  // Touches no file until it is asked.
  AnswerCache(const std::filesystem::path& data_dir, Patience patience);
  ~AnswerCache();

  [[nodiscard]] std::optional<UciAnswer> Find(const Conversation& conversation);
  void Keep(const Conversation& conversation, const UciAnswer& answer);

 private:
  Database* Opened();  // Null after a failure.
  void Flush();
  void GiveUpAfter(const absl::Status& status);

  std::filesystem::path path_;
  Patience patience_;
  std::mutex mutex_;
  std::unique_ptr<Database> database_;
  bool has_failed_ = false;
  std::vector<std::pair<std::string, UciAnswer>> unwritten_;  // By digest.
};

}  // namespace miner
