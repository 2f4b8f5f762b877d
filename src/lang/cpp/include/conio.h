// What programs from Windows wait for a key with. C's runtime has the functions.

#pragma once

extern "C" {
int getch();
int _getch();
}
