// How a command declares its options: the fields of its request, and files to be written. It is
// plain data, so that only one file needs the parser.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "workbench/requests/field_table.h"

namespace miner {

// A field under its name on the command line: "--top", or "FILE" for an argument.
struct Option : Field {
  bool is_output = false;
  std::vector<std::string> given = {};  // The values on the command line, once it is parsed.

  // Whether its value may name a file to be read. The manual's word for the value says so: FILE,
  // PATH, or FEN or POSITION, for which a file may stand.
  [[nodiscard]] bool IsInput() const;
};

// Targets are written before the command runs, in the order declared.
class Options : public FieldTable {
 public:
  // A file to be written with WriteOutputFile; a bad path is refused before any work.
  void OutputFile(const std::string& name, std::string& target, std::string help);
  void HtmlFile(std::string& target);

  [[nodiscard]] std::vector<Option> all() const;

 private:
  std::set<std::string> outputs_;
};

}  // namespace miner
