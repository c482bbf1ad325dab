! ifx forgets the type of what is passed as type(*), and gfortran passes a class(*) section wrongly.
#ifdef __INTEL_COMPILER
#define ANY_TYPE class(*)
#else
#define ANY_TYPE type(*)
#endif
