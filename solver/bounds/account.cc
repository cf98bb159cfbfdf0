#include "solver/bounds/account.h"

#include <sstream>

#include "absl/strings/str_cat.h"
#include "platform/files/draft.h"
#include "platform/status.h"
#include "solver/store/frame.h"

namespace miner {
namespace {

constexpr std::string_view kAccountHeading = "miner account 1\n";
constexpr std::size_t kChecksumLineBytes = 17;

std::string ChecksumLine(std::string_view text) {
  return absl::StrCat(absl::Hex(Checksum(std::as_bytes(std::span(text))), absl::kZeroPad16), "\n");
}

}  // namespace

std::uint64_t Account::Spent() const {
  std::uint64_t spent = 0;
  for (const auto& [doubts, tiles] : rounds) spent += tiles;
  return spent;
}

std::filesystem::path AccountsFolder(const std::filesystem::path& bounds_folder) {
  return bounds_folder / "accounts";
}

std::optional<Account> ReadAccount(const std::filesystem::path& path) {
  std::string text = ReadWholeFile(path).value_or("");
  if (text.size() < kAccountHeading.size() + kChecksumLineBytes) return std::nullopt;
  const std::string checksum = text.substr(text.size() - kChecksumLineBytes);
  text.resize(text.size() - kChecksumLineBytes);
  if (!text.starts_with(kAccountHeading) || checksum != ChecksumLine(text)) return std::nullopt;

  std::istringstream words(text.substr(kAccountHeading.size()));
  Account account;
  std::uint64_t number = 0;
  for (std::string word; words >> word;) {
    if (word == "round" && words >> number) {
      words >> account.rounds[number];
    } else if (word == "beyond" && words >> number) {
      account.beyond_solver.insert(number);
    } else if (word == "file" && std::getline(words >> std::ws, word)) {
      account.files.insert(word);
    } else {
      return std::nullopt;
    }
  }
  return account;
}

absl::StatusOr<std::uint64_t> WriteAccount(const std::filesystem::path& path,
                                           const Account& account) {
  std::string text = std::string(kAccountHeading);
  for (const auto& [doubts, tiles] : account.rounds)
    absl::StrAppend(&text, "round ", doubts, " ", tiles, "\n");
  for (const std::uint64_t query : account.beyond_solver)
    absl::StrAppend(&text, "beyond ", query, "\n");
  for (const std::string& file : account.files) absl::StrAppend(&text, "file ", file, "\n");
  text += ChecksumLine(text);
  MINER_ASSIGN_OR_RETURN(Draft draft, Draft::Of(path));
  MINER_RETURN_IF_ERROR(draft.file()->WriteAt(0, std::as_bytes(std::span(text))));
  MINER_RETURN_IF_ERROR(draft.Publish(Durability::kUnsynced));
  return text.size();
}

}  // namespace miner
