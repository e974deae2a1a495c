/* As much of Microsoft's math.h as Espy uses. It is compiled against, and never linked. */
#pragma once

/* Windows SDK 10.0.26100 makes NAN with a call, so it is not a constant. */
float stand_in_float(unsigned bits);
#define NAN stand_in_float(0x7FC00000)
#define INFINITY ((float)(1e300 * 1e300))
#define HUGE_VAL ((double)INFINITY)

int isnan(double value);
int isinf(double value);
int isfinite(double value);
int signbit(double value);

double copysign(double size, double sign);
double fabs(double value);
float fabsf(float value);
double frexp(double value, int *exponent);
double ldexp(double value, int exponent);
float nextafterf(float from, float toward);
double sqrt(double value);
float sqrtf(float value);
