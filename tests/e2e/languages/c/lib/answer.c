#include "answer.h"

const char* answer(void) { return "ROLL"; }
