! ifx forgets the type of what is passed as type(*), and gfortran passes a class(*) section wrongly.
! So where the type matters it is written in capitals, which only ifx reads as class(*).
#ifdef __INTEL_COMPILER
#define TYPE(any) class(any)
#endif
