#include "errors/format_instantiation.h"

#ifdef RIGSCOPE_FORMAT_INSTANTIATION
RIGSCOPE_FORMAT_INSTANTIATION;
#endif
