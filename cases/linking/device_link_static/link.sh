ar rcs libphysics.a multiply.cu.o
nvcc -dlink kernel.cu.o -L. -lphysics -o device_code.o
fortran ./*.f90.o kernel.cu.o device_code.o -L. -lphysics -L"$CUDA_LIB" -lcudart -lstdc++ -o program
