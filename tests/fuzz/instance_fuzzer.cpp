// Lines of a batch, instance files, and the notation of Hanoi's states and move graphs.
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>

#include "pegwise/core/error.hpp"
#include "pegwise/io/instance_file.hpp"
#include "pegwise/io/verdicts/batch_line.hpp"
#include "pegwise/puzzles/hanoi/instance.hpp"

namespace {

using pegwise::Description;

/// An instance that loads must describe itself in words that load to the same.
template <class Describe>
void try_instance(Describe describe) {
  std::optional<Description> described;
  try {
    described = pegwise::hanoi::Instance(describe()).describe();
  } catch (const pegwise::InputError&) {
    return;
  }
  if (pegwise::hanoi::Instance(*described).describe() != *described) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace pegwise::io;
  const std::string text(reinterpret_cast<const char*>(data), size);
  try_instance([&] { return Description{{"from", text}}; });
  try_instance([&] { return Description{{"discs", "2"}, {"graph", text}}; });
  try_instance([&] { return read_instance_text(text, "the text"); });
  try_instance([&] {
    const BatchLine line(text);
    const std::string answer = line.answer();
    // The quick reading of a string must be the library's.
    const Json whole = parse_json(text, "the line");
    if (whole.contains("answer") && whole["answer"].is_string() && text.find("\\u00") == std::string::npos &&
        whole["answer"] != answer) {
      std::abort();
    }
    return line.description();
  });
  return 0;
}
