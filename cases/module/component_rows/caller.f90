module module_component_rows
  use, intrinsic :: iso_c_binding, only: c_double, c_float_complex, c_int
  use fcuda, only: fcuda_download, fcuda_free, fcuda_ragged, fcuda_row, fcuda_row_of, fcuda_upload
  implicit none
  private

  ! Its size is no multiple of a complex number's.
  type, bind(c) :: wave
    integer(c_int) :: id
    complex(c_float_complex) :: amplitude
  end type wave

  type, bind(c) :: particle
    integer(c_int) :: id
    real(c_double) :: charge, mass
  end type particle

contains

  ! Exchanges the charges with the masses in reverse, and reverses the amplitudes.
  subroutine exchange_components(n, p, w) bind(c)
    integer(c_int), value :: n
    type(particle), intent(inout), target :: p(n)
    type(wave), intent(inout), target :: w(n)
    real(c_double), pointer :: masses(:)
    type(fcuda_row) :: rows(2)
    type(fcuda_ragged) :: reals, complexes

    masses => p%mass
    rows(1) = fcuda_row_of(p%charge)
    rows(2) = fcuda_row_of(masses)
    call fcuda_upload(reals, rows)
    rows(1) = fcuda_row_of(p(n:1:-1)%mass)
    rows(2) = fcuda_row_of(p(n:1:-1)%charge)
    call fcuda_download(rows, reals)
    rows(1) = fcuda_row_of(w%amplitude)
    call fcuda_upload(complexes, rows(:1))
    rows(1) = fcuda_row_of(w(n:1:-1)%amplitude)
    call fcuda_download(rows(:1), complexes)
    call fcuda_free(reals)
    call fcuda_free(complexes)
  end subroutine exchange_components

end module module_component_rows
