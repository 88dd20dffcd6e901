; A per-user installer that needs no administrator. windows.py defines APP, ICON, NOTICE, OUT and VERSION.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 32

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define WINDOW_PROGRAM "mtg-judge-window.exe"
!define CONSOLE_PROGRAM "mtg-judge.exe"
!define REGISTRATION "Software\Microsoft\Windows\CurrentVersion\Uninstall\MTGJudge"
!define DATA "$LOCALAPPDATA\mtg-judge"

Name "$(AppName)"
BrandingText "$(AppName) ${VERSION}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\MTG Judge"
InstallDirRegKey HKCU "${REGISTRATION}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_LANGDLL_ALLLANGUAGES
!define MUI_LANGDLL_WINDOWTITLE "万智牌裁判 MTG Judge"
!define MUI_LANGDLL_INFO "请选择语言。$\r$\nChoose a language."
!define MUI_LANGDLL_REGISTRY_ROOT HKCU
!define MUI_LANGDLL_REGISTRY_KEY "${REGISTRATION}"
!define MUI_LANGDLL_REGISTRY_VALUENAME Language

!define MUI_PAGE_HEADER_TEXT "$(NoticeTitle)"
!define MUI_PAGE_HEADER_SUBTEXT "$(Unofficial)"
!define MUI_LICENSEPAGE_TEXT_TOP " "
!define MUI_LICENSEPAGE_TEXT_BOTTOM "$(Offline)"
!define MUI_LICENSEPAGE_BUTTON "$(^NextBtn)"
!insertmacro MUI_PAGE_LICENSE "${NOTICE}"
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "$INSTDIR\${WINDOW_PROGRAM}"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(NotebookStays)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
!insertmacro MUI_RESERVEFILE_LANGDLL

!macro Text name english chinese
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_SIMPCHINESE} "${chinese}"
!macroend
!insertmacro Text AppName "MTG Judge" "万智牌裁判"
!insertmacro Text NoticeTitle "Credits and licences" "致谢与许可"
!insertmacro Text Unofficial "An unofficial reference for Magic judges." "供万智牌裁判使用的非官方参考工具。"
!insertmacro Text Offline "The rules, policy and cards are included, so no network is needed." "已内置规则、方针和单卡资料，无需联网。"
!insertmacro Text NotebookStays "The program will be removed. Your notebook, settings and updates stay in ${DATA}." "将卸载程序。你的笔记、设置和更新会保留在 ${DATA}。"
!insertmacro Text StillRunning "MTG Judge is running. Close it, then try again." "万智牌裁判正在运行。请先关闭它，然后重试。"
!insertmacro Text OtherProgram "Another program is installed in this folder. Choose a different one." "此文件夹中已安装其他程序。请另选一个文件夹。"
!insertmacro Text NotWritable "You cannot write to this folder. Choose a different one." "无法写入此文件夹。请另选一个文件夹。"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "MTG Judge"
VIAddVersionKey /LANG=0 FileDescription "MTG Judge"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "See NOTICE.txt"

; Windows will not open a running program for writing.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "$INSTDIR\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDRETRY`
      Abort
    ${EndIf}
  ${Loop}
!macroend

; Only what we installed, since the user may have chosen a folder that holds other things.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${WINDOW_PROGRAM}"
  !insertmacro WaitUntilClosed "${CONSOLE_PROGRAM}"
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\${WINDOW_PROGRAM}"
  Delete "$INSTDIR\${CONSOLE_PROGRAM}"
  Delete "$INSTDIR\NOTICE.txt"
  ReadRegStr $0 HKCU "${REGISTRATION}" DisplayName
  Delete "$SMPROGRAMS\$0.lnk"
  Delete "$DESKTOP\$0.lnk"
!macroend

Function .onInit
  !insertmacro MUI_LANGDLL_DISPLAY
FunctionEnd

Function un.onInit
  !insertmacro MUI_UNGETLANGUAGE
FunctionEnd

Function CheckFolder
  ${If} ${FileExists} "$INSTDIR\_internal\*"
  ${AndIfNot} ${FileExists} "$INSTDIR\${CONSOLE_PROGRAM}"
    MessageBox MB_ICONEXCLAMATION "$(OtherProgram)" /SD IDOK
    Abort
  ${EndIf}
  ClearErrors
  CreateDirectory "$INSTDIR"
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    MessageBox MB_ICONEXCLAMATION "$(NotWritable)" /SD IDOK
    Abort
  ${EndIf}
  Delete $0
FunctionEnd

Section
  Call CheckFolder ; A silent install shows no pages.
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File "${APP}\*.exe"
  File "${NOTICE}"
  File /r "${APP}\_internal"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\$(AppName).lnk" "$INSTDIR\${WINDOW_PROGRAM}"
  CreateShortcut "$DESKTOP\$(AppName).lnk" "$INSTDIR\${WINDOW_PROGRAM}"

  WriteRegStr HKCU "${REGISTRATION}" DisplayName "$(AppName)"
  WriteRegStr HKCU "${REGISTRATION}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${REGISTRATION}" DisplayIcon "$INSTDIR\${WINDOW_PROGRAM}"
  WriteRegStr HKCU "${REGISTRATION}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${REGISTRATION}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${REGISTRATION}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${REGISTRATION}" NoModify 1
  WriteRegDWORD HKCU "${REGISTRATION}" NoRepair 1
  ${GetSize} "$INSTDIR\_internal" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${REGISTRATION}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${REGISTRATION}"
SectionEnd
