// OWN_RAY gives a function a ray that it may change without its caller noticing.
typedef const Ray* RayArgument;

#define PASS_RAY(ray) (&(ray))
#define OWN_RAY(name, argument)  \
  Ray name##_copy = *(argument); \
  Ray* const name = &name##_copy
