#include "engine/answer_cache.h"

#include <xxhash.h>

#include <array>

#include "absl/strings/str_cat.h"
#include "platform/sqlite/schema.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::int32_t kOpinionsApplicationId = 0x4D6E4F70;
constexpr std::size_t kAnswersPerTransaction = 200;

constexpr std::array kOpinionsSchema = {R"sql(
  CREATE TABLE answers (
    conversation BLOB PRIMARY KEY,
    is_mate INTEGER NOT NULL,
    score INTEGER NOT NULL,
    moves TEXT NOT NULL,
    checksum INTEGER NOT NULL
  ) WITHOUT ROWID;
)sql"};

std::int64_t ChecksumOf(const std::string& digest, const UciAnswer& answer) {
  const std::string whole =
      absl::StrCat(digest, answer.score.IsMate() ? "#" : "", answer.score.count, " ", answer.moves);
  return static_cast<std::int32_t>(XXH3_64bits(whole.data(), whole.size()));
}

}  // namespace

void Conversation::Add(std::string_view commands) {
  digest_ += commands;
  XXH128_canonical_t bytes;
  XXH128_canonicalFromHash(&bytes, XXH3_128bits(digest_.data(), digest_.size()));
  digest_.assign(std::begin(bytes.digest), std::end(bytes.digest));
}

AnswerCache::AnswerCache(const std::filesystem::path& data_dir, Patience patience)
    : path_(data_dir / "opinions.sqlite"), patience_(std::move(patience)) {}

AnswerCache::~AnswerCache() { Flush(); }

Database* AnswerCache::Opened() {
  if (!database_ && !has_failed_) {
    absl::StatusOr<Database> opened =
        OpenDatabase(path_, {kOpinionsApplicationId, kOpinionsSchema}, patience_);
    GiveUpAfter(opened.status());
    if (opened.ok()) database_ = std::make_unique<Database>(*std::move(opened));
  }
  return has_failed_ ? nullptr : database_.get();
}

void AnswerCache::GiveUpAfter(const absl::Status& status) {
  if (status.ok()) return;
  has_failed_ = true;
  if (patience_.on_wait && !absl::IsCancelled(status)) {
    patience_.on_wait(absl::StrCat("the engine's opinions are not kept: ", status.message()));
  }
}

std::optional<UciAnswer> AnswerCache::Find(const Conversation& conversation) {
  const std::scoped_lock lock(mutex_);
  std::optional<UciAnswer> found;
  Database* const database = Opened();
  if (database == nullptr) return found;
  GiveUpAfter(database->ForEachRow(
      "SELECT is_mate, score, moves, checksum FROM answers WHERE conversation = ?",
      {SqlBlob{conversation.digest()}}, [&](const SqlRow& row) {
        const Score score{
            row.Integer(0) != 0 ? Score::Unit::kMovesToMate : Score::Unit::kCentipawns,
            static_cast<int>(row.Integer(1))};
        const UciAnswer answer{score, std::string(row.Bytes(2))};
        if (row.Integer(3) == ChecksumOf(conversation.digest(), answer)) found = answer;
        return absl::OkStatus();
      }));
  return found;
}

void AnswerCache::Keep(const Conversation& conversation, const UciAnswer& answer) {
  const std::scoped_lock lock(mutex_);
  unwritten_.emplace_back(conversation.digest(), answer);
  if (unwritten_.size() >= kAnswersPerTransaction) Flush();
}

void AnswerCache::Flush() {
  const auto answers = std::exchange(unwritten_, {});
  Database* const database = answers.empty() ? nullptr : Opened();
  if (database == nullptr) return;
  GiveUpAfter(database->Transact([&]() -> absl::Status {
    for (const auto& [digest, answer] : answers) {
      MINER_RETURN_IF_ERROR(
          database->Run("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?)",
                        {SqlBlob{digest}, std::int64_t{answer.score.IsMate() ? 1 : 0},
                         std::int64_t{answer.score.count}, std::string_view(answer.moves),
                         ChecksumOf(digest, answer)}));
    }
    return absl::OkStatus();
  }));
}

}  // namespace miner
