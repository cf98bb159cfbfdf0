#include "cli/output/output_file.h"

#include <iostream>
#include <set>

#include "absl/strings/str_cat.h"
#include "platform/files/file.h"
#include "platform/files/output_path.h"
#include "workbench/private_files.h"

namespace miner {
namespace {

// Also if it is yet to be made. A terminal or a pipe may be both read and written.
bool IsSameFile(const std::filesystem::path& output, const std::filesystem::path& input) {
  std::error_code ignored;
  if (!std::filesystem::exists(output, ignored)) return RealPath(output) == RealPath(input);
  return std::filesystem::is_regular_file(output, ignored) &&
         std::filesystem::equivalent(output, input, ignored);
}

// What would be lost; empty if nothing.
std::string InputBehind(const std::filesystem::path& output, std::span<const Option> options,
                        const std::filesystem::path& data_dir) {
  for (const Option& option : options) {
    if (!option.IsInput()) continue;
    for (const std::string& input : option.given) {
      if (input == "-" && IsSameFile(output, "/dev/stdin")) return "the file on standard input";
      if (input != "-" && IsSameFile(output, input)) return "the input, " + input;
    }
  }
  for (const std::filesystem::path& kept : PrivateFiles(data_dir)) {
    if (IsSameFile(output, kept)) return "miner's own " + kept.string();
  }
  for (const char* const extension : {".pack", ".bounds", ".rtbw", ".rtbz"}) {
    if (RealPath(output).extension() == extension) return "a file of tables";
  }
  return "";
}

}  // namespace

absl::Status CheckOutputsSpareInputs(std::span<const Option> options,
                                     const std::filesystem::path& data_dir) {
  for (const Option& option : options) {
    if (!option.is_output || option.given.empty() || option.given.front() == "-") continue;
    const std::string lost = InputBehind(option.given.front(), options, data_dir);
    if (lost.empty()) continue;
    return absl::InvalidArgumentError(absl::StrCat(option.name, ": ", option.given.front(),
                                                   " would replace ", lost,
                                                   "; give the output another name"));
  }
  return absl::OkStatus();
}

absl::Status CheckOutputPath(const std::string& path) {
  if (path.empty()) return absl::InvalidArgumentError("the file name is empty");
  return path == "-" ? absl::OkStatus() : CheckWritable(path);
}

absl::Status CheckDistinctOutputs(std::initializer_list<std::string> paths) {
  std::set<std::filesystem::path> seen;
  for (const std::string& path : paths) {
    if (path.empty() || IsStream(path)) continue;
    if (!seen.insert(RealPath(path).lexically_normal()).second) {
      return absl::InvalidArgumentError(
          absl::StrCat(path, " is named for two formats; give each its own file"));
    }
  }
  return absl::OkStatus();
}

absl::Status WriteOutputFile(const std::string& path,
                             const std::function<absl::Status(std::ostream&)>& write) {
  if (path == "-") return write(std::cout);
  std::cout.flush();
  const absl::Status status = WriteToPath(path, write);
  // The advice on a full disk is for the data folder, which this file need not be in.
  return IsDiskFull(status) ? absl::Status(status.code(), status.message()) : status;
}

absl::Status WriteOutputFile(const std::string& path, std::string_view text) {
  return WriteOutputFile(path, [text](std::ostream& out) {
    out << text;
    return absl::OkStatus();
  });
}

}  // namespace miner
