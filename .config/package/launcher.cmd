@echo off
setlocal
title Gridroom
if not exist "%~dp0app\node.exe" goto packed
rem A click in the window holds all output, and a server that logged each room would wait for it.
"%~dp0app\node.exe" "%~dp0app\dist\server\cli\main.js" serve --open --log-level warn %*
if %errorlevel% equ 0 exit /b 0
echo.
echo Gridroom has stopped, for the reason above. Your rooms are kept.
pause
exit /b 1

:packed
echo Gridroom is still inside its zip. Right-click the zip, choose "Extract All", and start Gridroom in the new folder.
pause
exit /b 1
