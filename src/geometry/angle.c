#include "geometry/angle.h"

/* Eight terms of a series in x, in pairs, so that they are not one long chain of latency. */
static double sum_series(const double *terms, double x)
{
    double square = x * x;
    double first_four = (terms[0] + terms[1] * x) + (terms[2] + terms[3] * x) * square;
    double last_four = (terms[4] + terms[5] * x) + (terms[6] + terms[7] * x) * square;
    return first_four + last_four * (square * square);
}

espy_dvec espy_direction(double degrees)
{
    /* Whole quarter turns are taken off exactly, and Taylor's series does the rest. The first term that it leaves out
     * is at most (pi / 4)^16 / 16!, which is 1e-15. */
    static const double cosine_terms[] = {1,          -1. / 2,       1. / 24,        -1. / 720,
                                          1. / 40320, -1. / 3628800, 1. / 479001600, -1. / 87178291200};
    static const double sine_terms[] = {1,           -1. / 6,        1. / 120,        -1. / 5040,
                                        1. / 362880, -1. / 39916800, 1. / 6227020800, -1. / 1307674368000};

    int32_t quarters = (int32_t)(degrees * (1. / 90) + (degrees < 0 ? -0.5 : 0.5));
    double angle = (degrees - 90. * quarters) * (ESPY_PI / 180);
    double cosine = sum_series(cosine_terms, angle * angle);
    double sine = angle * sum_series(sine_terms, angle * angle);
    /* Unlike -sine, 0 - sine is never minus zero. */
    switch ((uint32_t)quarters % 4) {
    case 0: return (espy_dvec){cosine, sine};
    case 1: return (espy_dvec){0 - sine, cosine};
    case 2: return (espy_dvec){-cosine, 0 - sine};
    default: return (espy_dvec){sine, -cosine};
    }
}

/* A conversion would read a subnormal number as 0 in flush-to-zero mode. */
static double widen_any_float(float value)
{
    uint32_t magnitude = espy_magnitude_bits(value);
    if (magnitude >= espy_float_bits(FLT_MIN)) return value;
    return magnitude * (espy_float_bits(value) >> 31 ? -0x1p-149 : 0x1p-149);
}

espy_vec2 espy_rescale_direction(espy_vec2 direction)
{
    espy_dvec wide = {widen_any_float(direction.x), widen_any_float(direction.y)};
    int exponent = 0;
    (void)frexp(espy_max(fabs(wide.x), fabs(wide.y)), &exponent);
    return espy_narrow(espy_scale(wide, ldexp(1, -exponent)));
}

/* Over a 512th of half a circle, a chord strays from a steady turn by 1e-8. */
espy_dvec espy_facing_during_turn(espy_dvec from, espy_dvec to, double fraction)
{
    const double short_chord = ESPY_PI / 512;
    if (fraction == 0) return from;
    if (fraction == 1 || (from.x == to.x && from.y == to.y)) return to;
    while (espy_dot(espy_sub(to, from), espy_sub(to, from)) > short_chord * short_chord) {
        espy_dvec middle = espy_normalise(espy_add(from, to));
        fraction *= 2;
        if (fraction < 1) {
            to = middle;
        } else {
            from = middle;
            fraction -= 1;
        }
    }
    return espy_normalise(espy_add(espy_scale(from, 1 - fraction), espy_scale(to, fraction)));
}
