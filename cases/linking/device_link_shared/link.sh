nvcc -shared -cudart shared kernel.cu.o multiply.cu.o -o libkernels.so
fortran ./*.f90.o -L. -lkernels -Wl,-rpath,"\$ORIGIN" -o program
