/* VEER_API marks what a shared library exports; all else is hidden. A static library exports nothing, so a
   host's plug-in that links it keeps it to itself. Hosts of the shared library define VEER_SHARED, as the
   CMake target and pkg-config do. */
#ifndef VEER_API_H
#define VEER_API_H

#if !defined(VEER_SHARED)
#define VEER_API
#elif !defined(_WIN32)
#define VEER_API __attribute__((visibility("default")))
#elif defined(VEER_BUILDING)
#define VEER_API __declspec(dllexport)
#else
#define VEER_API __declspec(dllimport)
#endif

#endif
