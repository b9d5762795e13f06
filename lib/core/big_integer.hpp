#pragma once

#include <boost/multiprecision/cpp_int.hpp>

namespace pegwise {

/// Expression templates are off, so `auto` never holds a dangling expression.
using BigInteger =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

}  // namespace pegwise
