// How long work tells its caller how far it has come.
#pragma once

// Called now and then with a share from 0 to 1. May be NULL wherever one is taken.
typedef void Progress(double share);
