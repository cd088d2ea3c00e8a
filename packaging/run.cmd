@echo off
rem Starts Scene Reader on Windows with any arguments given, after installing what it lacks.
setlocal
set "ROOT=%~dp0.."
set "PATH=%PATH%;%LOCALAPPDATA%\Microsoft\WinGet\Links;%ProgramFiles%\Tesseract-OCR"

call uv --version >nul 2>&1
if not errorlevel 1 goto has_uv
echo Installing uv, the package manager. 1>&2
call winget install --exact --id astral-sh.uv --source winget 1>&2
if errorlevel 1 goto no_uv
:has_uv

if exist "%ROOT%\.venv" goto has_environment
echo Installing the Python libraries. This takes a few minutes, once. 1>&2
call tesseract --version >nul 2>&1
if not errorlevel 1 goto has_environment
echo Installing Tesseract. Windows will ask for permission: press Alt Y. 1>&2
call winget install --exact --id UB-Mannheim.TesseractOCR --source winget 1>&2
:has_environment

call uv sync --project "%ROOT%" --frozen --inexact --no-dev --compile-bytecode --quiet
if errorlevel 1 exit /b 1
"%ROOT%\.venv\Scripts\scene-reader.exe" %*
exit /b %errorlevel%

:no_uv
echo uv could not be installed. Install App Installer from the Microsoft Store, and try again. 1>&2
exit /b 1
