/* Libraries written in Rust ask Windows 10 for random bytes by this function, which Wine 8 lacks.
   It is for the test under Wine alone, and is no part of the download. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count)
{
    return RtlGenRandom(bytes, (ULONG)count);
}
