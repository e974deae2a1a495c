/* The vector code on one lane, for any compiler. */
#include "kernels/shared.h"

#include "lanes/scalar.h"

#include "kernels/all.wide.h"

void espy_use_scalar(espy_kernels *kernels) { wide_use_kernels(kernels, ESPY_SIMD_SCALAR); }
