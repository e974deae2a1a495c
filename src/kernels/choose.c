#include "kernels/kernels.h"

/* From the narrowest to the widest, since the widest may leave some kernels as they are. */
bool espy_choose_kernels(espy_simd simd, espy_kernels *kernels)
{
    bool (*const sets[])(espy_kernels *) = {espy_use_scalar, espy_use_baseline, espy_use_avx2, espy_use_avx512};
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++)
        if (sets[i](kernels) && kernels->simd == simd) return true;
    return simd == ESPY_SIMD_BEST;
}
