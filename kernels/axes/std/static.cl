#define INTERNAL static
