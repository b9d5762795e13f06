#include "pegwise/io/instance_file.hpp"

#include "pegwise/core/file.hpp"
#include "pegwise/core/text.hpp"
#include "pegwise/io/json.hpp"

namespace pegwise::io {

Description read_instance_file(const std::string& path) {
  return description_from_json(parse_json(read_file(path), in_quotes(path)));
}

}  // namespace pegwise::io
