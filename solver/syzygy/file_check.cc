#include "solver/syzygy/file_check.h"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>
#include <vector>

#include "absl/strings/str_cat.h"
#include "platform/files/draft.h"
#include "platform/files/paths.h"
#include "platform/status.h"
#include "solver/store/frame.h"
#include "solver/syzygy/embedded_checksum.h"
#include "solver/syzygy/fault.h"

namespace miner {

namespace fs = std::filesystem;

namespace {

// All that a pass depends on. It is compared as text, so one of another version is no pass.
struct Receipt {
  std::string name;
  std::string text;
  std::uint64_t file_bytes;
};

absl::Status Unreadable(const SyzygyFile& file, const std::string& cause) {
  return SyzygyFault(absl::StrCat("cannot read the Syzygy file ", file.path.string(), ": ", cause));
}

absl::StatusOr<Receipt> ReceiptFor(const SyzygyFile& file) {
  try {
    const std::string path = CanonicalPath(file.path).value_or(file.path).string();
    const std::uint64_t bytes = fs::file_size(path);
    const auto changed = std::chrono::duration_cast<std::chrono::nanoseconds>(
        std::chrono::file_clock::to_sys(fs::last_write_time(path)).time_since_epoch());
    const std::uint64_t key = Checksum(std::as_bytes(std::span(path)));
    return Receipt{absl::StrCat(file.table.FileName(), "-", absl::Hex(key, absl::kZeroPad16)),
                   absl::StrCat("miner verified Syzygy file, version 1\npath ", path, "\nbytes ",
                                bytes, "\nmodified ", changed.count(), "\nlisted ",
                                file.listed ? file.listed->digits : "none", "\n"),
                   bytes};
  } catch (const fs::filesystem_error& error) {
    return Unreadable(file, error.code().message());
  }
}

bool IsKept(const Receipt& receipt, const fs::path& folder) {
  std::ostringstream text;
  text << std::ifstream(folder / receipt.name, std::ios::binary).rdbuf();
  return text.str() == receipt.text;
}

absl::Status Keep(const Receipt& receipt, const fs::path& folder) {
  MINER_ASSIGN_OR_RETURN(Draft draft, Draft::Of(folder / receipt.name));
  MINER_RETURN_IF_ERROR(draft.file()->WriteAt(0, std::as_bytes(std::span(receipt.text))));
  return draft.Publish(Durability::kUnsynced);
}

// A file under another's name passes its checksum, so its header must be read: a magic number, a
// byte of flags, the order of the index, and then a byte for each man.
bool HeaderNames(const SyzygyTable& table, std::span<const std::byte> header) {
  std::uint32_t magic = 0;
  std::memcpy(&magic, header.data(), sizeof magic);
  if (magic != (table.kind == SyzygyTable::Kind::kResults ? 0x5D23E871 : 0xA50C66D7)) return false;

  const Material& material = table.material;
  std::vector<int> named;
  bool both_have_pawns = true;
  for (const Color color : kColors) {
    both_have_pawns = both_have_pawns && material.Count(Piece{color, Role::kPawn}) > 0;
    for (const Role role : kRoles) {
      const int code = (color == Color::kWhite ? 6 : 14) - static_cast<int>(role);
      named.insert(named.end(), static_cast<std::size_t>(material.Count(Piece{color, role})), code);
    }
  }
  std::vector<int> held;
  for (const std::byte man : header.subspan(both_have_pawns ? 7 : 6, named.size())) {
    held.push_back(std::to_integer<int>(man) & 15);
  }
  return std::to_integer<int>(header[4]) >> 4 == material.MenCount() &&
         std::is_permutation(named.begin(), named.end(), held.begin());
}

absl::Status ReadAndCompare(const SyzygyFile& file, std::uint64_t bytes, Progress& progress) {
  const absl::StatusOr<File> input = File::Open(file.path);
  const auto read = [&](std::uint64_t offset, std::span<std::byte> into) {
    absl::Status status = input.ok() ? input->ReadAt(offset, into) : input.status();
    if (status.ok()) return status;
    return Unreadable(file, absl::IsDataLoss(status)
                                ? std::string(status.message())
                                : std::generic_category().message(ErrorNumberOf(status)));
  };
  EmbeddedChecksum checksum;
  EmbeddedChecksum::Digest embedded;
  std::optional<ListedHash> listed;
  if (file.listed) listed.emplace(*file.listed);

  const std::uint64_t body = bytes - sizeof embedded;
  const std::string task = "verifying " + file.table.FileName();
  std::vector<std::byte> chunk;
  for (std::uint64_t done = 0; done < body;) {
    chunk.resize(std::min<std::uint64_t>(EmbeddedChecksum::kChunkBytes, body - done));
    MINER_RETURN_IF_ERROR(CheckNotStopped(&progress));
    MINER_RETURN_IF_ERROR(read(done, chunk));
    if (done == 0 && !HeaderNames(file.table, chunk)) {
      return file.Damaged("it is not the table that its name says");
    }
    checksum.Add(chunk);
    if (listed) listed->Add(chunk);
    done += chunk.size();
    progress.Advance(task, static_cast<double>(done) / static_cast<double>(body));
  }
  MINER_RETURN_IF_ERROR(read(body, std::as_writable_bytes(std::span(embedded))));
  if (checksum.Finish() != embedded) return file.Damaged("it does not match its own checksum");
  if (!listed) return absl::OkStatus();
  listed->Add(std::as_bytes(std::span(embedded)));
  if (listed->Finish() == file.listed->digits) return absl::OkStatus();
  return SyzygyFault(absl::StrCat("the Syzygy file ", file.path.string(),
                                  " does not match the sum at ", file.listed->place,
                                  ". Download it again, or remove a list of other files"));
}

}  // namespace

absl::Status CheckSyzygyFile(const SyzygyFile& file, const fs::path& data_dir, Progress& progress) {
  const fs::path folder = data_dir / "syzygy-verified";
  MINER_ASSIGN_OR_RETURN(const Receipt receipt, ReceiptFor(file));
  if (IsKept(receipt, folder)) return absl::OkStatus();

  MINER_RETURN_IF_ERROR(file.CheckSize(receipt.file_bytes));
  MINER_RETURN_IF_ERROR(ReadAndCompare(file, receipt.file_bytes, progress));
  MINER_ASSIGN_OR_RETURN(const Receipt afterwards, ReceiptFor(file));
  if (afterwards.text != receipt.text) {
    return Unreadable(file, "it is being changed. Try again when it is complete");
  }
  if (const absl::Status kept = Keep(receipt, folder); !kept.ok()) {
    progress.Warn(
        absl::StrCat(file.table.FileName(), " will be verified again next time: ", kept.message()));
  }
  return absl::OkStatus();
}

}  // namespace miner
