// A parameter is the function's own copy already.
typedef Ray RayArgument;

#define PASS_RAY(ray) (ray)
#define OWN_RAY(name, argument) Ray* const name = &(argument)
