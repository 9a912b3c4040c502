// The linter reaches a header only through a source that includes it.

#include "host.hpp"
