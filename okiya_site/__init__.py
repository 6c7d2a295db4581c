from okiya_site.runtime.search_path import put_working_folder_last

put_working_folder_last()  # every kind of process comes here before it imports the other packages
